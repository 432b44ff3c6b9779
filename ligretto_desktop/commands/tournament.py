"""`ligretto tournament BOT... --rounds N --seed S`"""

import argparse
import json
import sys

from ligretto_core.levels import LEVELS
from ligretto_core.rules import SEATS_MAX, SEATS_MIN
from ligretto_desktop.arguments import REPEATS, SEED
from ligretto_desktop.errors import UserError, printable
from ligretto_desktop.tournament import contest, results

HELP = "let built-in bots and your own play many rounds, and see which is best"
_BAR_WIDTH = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A bot's file is a program that runs with your rights. Read it first."
    add = parser.add_argument
    add("bots", metavar="BOT", nargs="+", help=f"a .py file or a level: {', '.join(LEVELS)}")
    add("--rounds", type=REPEATS, default=200, metavar="N", help="default 200, up to a million")
    add("--seed", type=SEED, default=0, metavar="S", help="repeats a run exactly")
    add("--variant", action="store_true", help="allow building on the row")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    if not SEATS_MIN <= len(args.bots) <= SEATS_MAX:
        raise UserError(
            f"a tournament takes {SEATS_MIN} to {SEATS_MAX} bots, not {len(args.bots)}. "
            "For example: ligretto tournament mine.py medium"
        )
    entrants = contest.enter(args.bots)
    progress = _Progress(args.rounds)
    contest.hold(entrants, args.rounds, args.seed, args.variant, progress.show, progress.say)
    print(json.dumps(results.summary(entrants)) if args.json else results.report(entrants))
    return 0


class _Progress:
    """A bar that grows on a terminal, and a line for each quarter anywhere else."""

    def __init__(self, rounds: int) -> None:
        self._rounds = rounds
        self._live = sys.stderr.isatty()
        self._steps = 100 if self._live else 4
        self._bar = ""

    def show(self, done: int) -> None:
        if done * self._steps // self._rounds == (done - 1) * self._steps // self._rounds:
            return
        filled = "#" * (done * _BAR_WIDTH // self._rounds)
        self._bar = f"[{filled:<{_BAR_WIDTH}}] round {done} of {self._rounds}"
        end = "\r" if self._live and done < self._rounds else "\n"
        print(self._bar, end=end, file=sys.stderr, flush=True)

    def say(self, message: str) -> None:
        print(printable(message).ljust(len(self._bar) * self._live), file=sys.stderr)
