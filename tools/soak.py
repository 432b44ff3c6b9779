"""Plays matches on every link and at every size of table, until enough are done.

    python tools/soak.py --rounds 10000            bots, with harsh faults
    python tools/soak.py --people --matches 2000   whole handhelds; a third with harsh faults

A third of the runs play the variant.
Each failure prints the `ligretto sim` command that repeats it.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from itertools import count
from random import Random

from ligretto_desktop.sim.matches import Outcome, play_matches
from ligretto_desktop.sim.media import MEDIA

# Most tables are small, and a big one takes far longer to simulate.
SIZES = [2] * 30 + [3] * 30 + [4] * 15 + [5] * 8 + list(range(6, 13))
MATCHES = 4  # in a row, so that the way from one match to the next is tried too


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--matches", type=int, help="stop after so many, whatever the rounds")
    parser.add_argument("--people", action="store_true")
    parser.add_argument("--seed", type=int, default=0, help="of the first run; the next has +1")
    args = parser.parse_args()
    began = time.monotonic()
    tally: Counter[str] = Counter()
    by_link: Counter[str] = Counter()
    by_size: Counter[int] = Counter()
    for seed in count(args.seed):
        link = list(MEDIA)[seed % len(MEDIA)]
        players = min(Random(seed).choice(SIZES), MEDIA[link].room_for)
        harsh = not args.people or seed % 3 == 0
        variant = seed // 3 % 3 == 0
        outcome = attempt(players, link, harsh, seed, args.people, variant)
        tally.update(
            rounds=outcome.rounds,
            matches=len(outcome.totals),
            in_the_variant=sum(record.variant for record in outcome.records),
            minutes=outcome.simulated_ms // 60_000,
            power_cuts=outcome.power_cuts,
            healed=outcome.healed,
            stuck=outcome.stuck,
            scores_lost=outcome.scores_lost,
            violations=bool(outcome.violation),
            **outcome.choices,
        )
        by_link[link] += len(outcome.totals)
        by_size[players] += len(outcome.totals)
        if outcome.violation or outcome.healed:
            print(
                f"{outcome.violation or 'finished only once the faults had healed'}: ligretto sim"
                f" --players {players} --link {link} --faults {'harsh' if harsh else 'none'}"
                f" --matches {MATCHES} --seed {seed}{' --people' if args.people else ''}"
                f"{' --variant' if variant else ''}",
                flush=True,
            )
        enough = (
            tally["matches"] >= args.matches if args.matches else tally["rounds"] >= args.rounds
        )
        done = enough or tally["violations"] >= 20
        if done or seed % 20 == 19:
            print(f"{time.monotonic() - began:.0f} s, seed {seed}: {dict(tally)}", flush=True)
        if done:
            break
    print(f"Matches by link: {dict(by_link)}\nMatches by players: {dict(sorted(by_size.items()))}")
    return 1 if tally["violations"] else 0


def attempt(
    players: int, link: str, harsh: bool, seed: int, people: bool, variant: bool
) -> Outcome:
    play = play_matches
    if people:
        from ligretto_desktop.sim.people.evening import play_evening as play
    try:
        return play(players, link, harsh, MATCHES, seed, variant)
    except RuntimeError as error:
        traceback.print_exc()
        return Outcome(violation=str(error))


if __name__ == "__main__":
    sys.exit(main())
