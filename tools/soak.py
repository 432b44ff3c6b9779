"""Plays harsh matches on every link and at every size of table, until enough rounds are done.

    python tools/soak.py --rounds 10000

PyPy is several times quicker: run it from another folder, with this one and lib/ on PYTHONPATH.
Each failure prints the `ligretto sim` command that repeats it.
"""

from __future__ import annotations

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
MATCHES = 2  # in a row, so that the way from one match to the next is tried too


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first run; the next has +1")
    args = parser.parse_args()
    began = time.monotonic()
    tally: Counter[str] = Counter()
    by_link: Counter[str] = Counter()
    by_size: Counter[int] = Counter()
    for seed in count(args.seed):
        link, players = list(MEDIA)[seed % len(MEDIA)], Random(seed).choice(SIZES)
        outcome = attempt(players, link, seed)
        tally.update(
            rounds=outcome.rounds,
            matches=len(outcome.totals),
            minutes=outcome.simulated_ms // 60_000,
            power_cuts=outcome.power_cuts,
            healed=outcome.healed,
            violations=bool(outcome.violation),
        )
        by_link[link] += outcome.rounds
        by_size[players] += outcome.rounds
        if outcome.violation or outcome.healed:
            print(
                f"{outcome.violation or 'finished only once the faults had healed'}: ligretto sim"
                f" --players {players} --link {link} --faults harsh --matches {MATCHES}"
                f" --seed {seed}"
            )
        done = tally["rounds"] >= args.rounds or tally["violations"] >= 20
        if done or seed % 20 == 19:
            print(f"{time.monotonic() - began:.0f} s, seed {seed}: {dict(tally)}", flush=True)
        if done:
            break
    print(f"Rounds by link: {dict(by_link)}\nRounds by players: {dict(sorted(by_size.items()))}")
    return 1 if tally["violations"] else 0


def attempt(players: int, link: str, seed: int) -> Outcome:
    try:
        return play_matches(players, link, True, MATCHES, seed)
    except RuntimeError as error:
        traceback.print_exc()
        return Outcome(violation=str(error))


if __name__ == "__main__":
    sys.exit(main())
