"""`ligretto tournament BOT... --rounds N --seed S`"""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from copy import deepcopy
from pathlib import Path

from ligretto_core.opponents import LEVELS
from ligretto_core.rules import SEATS_MAX, SEATS_MIN
from ligretto_desktop.classroom.sheets import Sheet
from ligretto_desktop.classroom.tournament import marks, results, trace
from ligretto_desktop.classroom.tournament.contest import CORES, Audience, Contest
from ligretto_desktop.classroom.tournament.entrants import BOTS_MAX, Entrant, check_number, enter
from ligretto_desktop.commands._arguments import REPEATS, SEED, whole_number
from ligretto_desktop.commands._progress import Bar
from ligretto_desktop.errors import UserError, printable

HELP = "let built-in bots and your own play many rounds, and see which is best"
INTERMIXED = True  # so that a bot may follow an option
_CORES_MAX = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A bot's file runs in a sandbox, where it can touch none of your files."
    add = parser.add_argument
    what = f"a .py file, a folder, a zip, or a level: {', '.join(LEVELS)}. {BOTS_MAX} at most"
    add("bots", metavar="BOT", nargs="*", help=what)
    add("--rounds", type=REPEATS, default=200, metavar="N", help="default 200, up to a million")
    add("--seed", type=SEED, default=0, metavar="S", help="repeats a run exactly")
    add("--variant", action="store_true", help="allow building on the row")
    add("--json", action="store_true", help="print the result as JSON")
    add("--csv", type=Path, metavar="FILE", help="also save the marks, as .csv or .xlsx")
    add("--trace", nargs="?", const="", metavar="BOT", help="print one round as this bot saw it")
    add("--watch", action="store_true", help="show the standings and a final, for a projector")
    add("--cores", type=whole_number(1, _CORES_MAX), default=CORES, metavar="N", help="default all")


def run(args: argparse.Namespace) -> int:
    sheet = marks.sheet(args.csv) if args.csv else None
    with ExitStack() as cleanup:
        return _hold(args, sheet, *_enter(args.bots, args.trace, cleanup))


def _hold(
    args: argparse.Namespace, sheet: Sheet | None, entrants: list[Entrant], traced: Entrant | None
) -> int:
    present = [each for each in entrants if not each.answer.lack]
    if traced and traced.answer.lack:
        raise UserError(traced.mistakes[0])
    if len(present) < SEATS_MIN:
        absent = next(each for each in entrants if each.answer.lack)
        raise UserError(f"there are fewer than {SEATS_MIN} bots. {absent.mistakes[0]}")
    if args.watch:
        from ligretto_desktop.window.frame import start_video

        start_video()  # with no screen, say so before the rounds
    if traced:
        _trace(args, *deepcopy((present, traced)))
        if not (args.json or args.csv or args.watch):
            return 0
    # A class's mistakes would scroll away, so they are listed with its results.
    of_a_class = len(entrants) > SEATS_MAX or any(each.found for each in entrants)
    console = _Console(args.rounds, entrants, tell_mistakes=args.json or not of_a_class)
    with Contest(present, args.seed, args.variant, console, args.cores) as contest:
        contest.play(args.rounds)
        if args.json:
            print(json.dumps(results.summary(entrants)))
        else:
            print(results.report(entrants, of_a_class))
        sys.stdout.flush()
        if sheet:
            sheet.save(marks.rows(entrants))
        if not args.watch:
            return 0
        from ligretto_desktop.classroom.tournament import final

        record = final.play(contest)
    from ligretto_desktop.classroom.tournament.projector import TournamentPanel
    from ligretto_desktop.window.frame import Window
    from ligretto_desktop.window.watch.panel import FRAME_SECONDS

    Window([TournamentPanel(entrants, record)], "Ligretto tournament").run(FRAME_SECONDS)
    return 0


def _enter(
    words: list[str], wanted: str | None, cleanup: ExitStack
) -> tuple[list[Entrant], Entrant | None]:
    """The entrants, and the one to trace."""
    entrants = enter(words, cleanup)
    if wanted and not _named(entrants, wanted):
        if not (wanted.lower() in LEVELS or os.path.exists(wanted) or "*" in wanted):
            names = ", ".join(each.name for each in entrants)
            raise UserError(f'--trace takes one of the bots, not "{wanted}". They are: {names}')
        # In `--trace mine.py medium` and `mine.py --trace medium`, the word is one more entrant.
        words = [*words, wanted] if wanted in LEVELS else [wanted, *words]
        entrants, wanted = enter(words, cleanup), ""
    check_number(entrants)
    if wanted is None:
        return entrants, None
    files = [each for each in entrants if each.path]
    return entrants, ((_named(entrants, wanted) if wanted else files) or entrants)[0]


def _named(entrants: list[Entrant], word: str) -> list[Entrant]:
    """`desk7`, `class/desk7` and `desk7\\bot.py` all stand for the bot in that folder."""

    def plain(path: str) -> str:
        return "/" + Path(path.replace("\\", "/")).as_posix().strip("/").casefold() + "/"

    return [each for each in entrants if each.name.casefold() == word.casefold()] or [
        each
        for each in entrants
        if each.path
        and (
            plain(word) in plain(each.shown) + plain(os.path.splitext(each.shown)[0])
            or os.path.abspath(word) == os.path.abspath(each.shown)
        )
    ]


def _trace(args: argparse.Namespace, entrants: list[Entrant], traced: Entrant) -> None:
    def say(line: str) -> None:
        print(printable(traced.answer.as_known(line)), file=sys.stderr if args.json else sys.stdout)

    with Contest(entrants, args.seed, args.variant, cores=args.cores, traced=traced) as contest:
        trace.first_round(contest, traced, say)


class _Console(Audience):
    def __init__(self, rounds: int, entrants: Sequence[Entrant], tell_mistakes: bool) -> None:
        self._bar, self._tell_mistakes = Bar("round", rounds, lines=4), tell_mistakes
        self._several_files = sum(bool(each.path) for each in entrants) > 1
        self._answers = {each.name: each.answer for each in entrants}

    def round_played(self, done: int) -> None:
        self._bar.show(done)

    def mistake(self, message: str) -> None:
        if self._tell_mistakes:
            self._say(message)

    def printed(self, name: str, line: str) -> None:
        line = self._answers[name].as_known(line)
        self._say(f"{name} | {line}" if self._several_files else line)

    def _say(self, line: str) -> None:
        self._bar.interrupt(printable(line))
