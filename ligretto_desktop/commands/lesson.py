"""`ligretto lesson [N [FILE]]`"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ligretto_desktop.classroom.handins import tree
from ligretto_desktop.classroom.handins.answers import Answer
from ligretto_desktop.classroom.lessons import catalogue, markbook, marking
from ligretto_desktop.classroom.lessons.checks import judging
from ligretto_desktop.classroom.sandbox import launcher
from ligretto_desktop.commands._arguments import SEED
from ligretto_desktop.commands._progress import Bar
from ligretto_desktop.errors import UserError, printable

HELP = "run or check one of the ten lessons, with no hardware"
INTERMIXED = True  # so that FILE may follow an option
_ALL = "all"
_CHOICES = (*map(str, catalogue.NUMBERS), _ALL)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A pupil's file runs in a sandbox, where it can touch none of your files."
    add = parser.add_argument
    which = f"the lesson, 1 to 10, or {_ALL} with --check. Without it, they are listed"
    add("number", metavar="N", nargs="?", type=str.lower, choices=_CHOICES, help=which)
    what = "a file, starter or solution. By default lessonN.py if it is here, or else the starter"
    add("file", metavar="FILE", nargs="?", help=what)
    add("--seed", type=SEED, default=1, metavar="S", help="gives other luck")
    add("--fingers", action="store_true", help="let pretend fingers press, even with a screen")
    add("--csv", type=Path, metavar="FILE", help="with --check, save the marks, as .csv or .xlsx")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--new", action="store_true", help="write the starter here, as lessonN.py or FILE")
    one("--check", action="store_true", help="say which steps work. FILE may be a class")
    one("--worksheet", action="store_true", help="write a page to print, as lessonN.html or FILE")
    one("--window", action="store_true", help="open the window, or say why it can't be opened")
    one("--picture", metavar="FILE.png", help="in lesson 2, save the screen and open no window")
    one("--trace", action="store_true", help="in lesson 4, print one round as the bot saw it")


def run(args: argparse.Namespace) -> int:
    if args.csv and not args.check:
        raise UserError("--csv saves the marks of --check. Add that.")
    if args.number is None:
        return _list(args)
    if args.number == _ALL:
        path = Path(args.file or ".")
        if not args.check:
            raise UserError("all is for marking: ligretto lesson all --check CLASS")
        if not tree.is_a_class(path):
            raise UserError(f"{path} is not a class's folder or zip")
        return _check(catalogue.NUMBERS, path, args)
    lesson = int(args.number)
    if args.picture and lesson != catalogue.CARD:
        raise UserError(f"only lesson {catalogue.CARD} draws a picture")
    if args.trace and lesson != catalogue.BOT:
        raise UserError(f"only lesson {catalogue.BOT} has a bot to trace")
    if args.new:
        return _new(lesson, args.file)
    if args.worksheet:
        from ligretto_desktop.classroom.lessons import worksheet

        print(
            f"Open {printable(str(worksheet.save(lesson, args.file)))} in a browser, and print it."
        )
        return 0
    path = catalogue.find(lesson, args.file)
    if args.file is None and path != catalogue.own_file(lesson) and args.check:
        print(f"There is no {catalogue.own_file(lesson)} here, so this checks the starter.")
    if args.check:
        return _check([lesson], path, args)
    if lesson == catalogue.BOT:
        return _hold_a_tournament(path, args)
    if tree.is_a_class(path):
        raise UserError(f"{path} is a folder or a zip. Add --check, or name one file.")
    return _run_on_picos(lesson, path, args)


def _list(args: argparse.Namespace) -> int:
    if any((args.new, args.check, args.worksheet, args.window, args.picture, args.trace)):
        raise UserError("say which lesson, as in: ligretto lesson 1 --check")
    for lesson in catalogue.NUMBERS:
        print(f"{lesson:>2}  {catalogue.title(lesson)}")
    print("\nTo begin one:     ligretto lesson 1 --new")
    print("To mark a class:  ligretto lesson all --check CLASS --csv marks.xlsx")
    return 0


def _check(lessons: Sequence[int], path: Path, args: argparse.Namespace) -> int:
    sheet = markbook.sheet(args.csv) if args.csv else None
    if tree.is_a_class(path):
        book = markbook.check_class(lessons, path, args.seed, _waiting)
    else:
        [lesson] = lessons
        launcher.prepare()  # which shows its own progress
        bar = Bar("step", len(judging.check_of(lesson).STEPS))
        try:
            mark = judging.examine(lesson, path, args.seed, progress=bar.show)
        finally:
            bar.wipe()
        marking.show(lesson, mark)
        book = {path.stem: [markbook.Result(lesson, Answer(shown=str(path)), mark)]}
    if sheet:
        sheet.save(markbook.rows(lessons, book))
    return 0 if markbook.all_solved(book) else 1


@contextmanager
def _waiting(done: int, files: int) -> Iterator[None]:
    """The bar is there only between results, so that it never breaks into their lines."""
    bar = Bar("checked", files)
    bar.show(done)
    try:
        yield
    finally:
        bar.wipe()


def _new(lesson: int, name: str | None) -> int:
    file, *others = (printable(str(each)) for each in catalogue.copy_starter(lesson, name))
    named = "" if file == str(catalogue.own_file(lesson)) else f' "{file}"'
    print(f"Open {file} in your editor, and change it where it says YOUR TURN.")
    for other in others:
        print(f"{other} is only for a real Pico.")
    print(f"  To run it:    ligretto lesson {lesson}{named}")
    print(f"  To check it:  ligretto lesson {lesson}{named} --check")
    return 0


def _hold_a_tournament(path: Path, args: argparse.Namespace) -> int:
    from ligretto_desktop.commands import tournament

    parser = argparse.ArgumentParser()
    tournament.add_arguments(parser)
    options = [f"--seed={args.seed}", *["--trace="] * args.trace, *["--watch"] * args.window]
    return tournament.run(parser.parse_args([*options, "--", str(path), "medium"]))


def _run_on_picos(lesson: int, path: Path, args: argparse.Namespace) -> int:
    from ligretto_desktop.classroom.lessons import fingers
    from ligretto_desktop.classroom.lessons.program import Program
    from ligretto_desktop.classroom.lessons.session import Session
    from ligretto_desktop.classroom.lessons.window import panel, picture

    driver = "" if args.picture else _video_driver(insist=args.window)
    watched = args.window or (driver not in ("", "dummy", "offscreen") and not args.fingers)
    if watched or (driver and lesson == catalogue.CARD):
        session = Session(lesson, path, args.seed)
        if watched or not session.fault:
            print("Close the window to go on.", flush=True)
            panel.show(session)
        return 2 if session.fault else 0
    if lesson == catalogue.CARD:
        picture.save(Program.read(path), args.seed, args.picture)
    else:
        fingers.play(lesson, Program.read(path), args.seed)
    return 0


def _video_driver(insist: bool) -> str:
    """SDL's name for it, or "" if there is no screen."""
    import pygame

    from ligretto_desktop.window.frame import start_video

    try:
        start_video()
    except UserError:
        if insist:
            raise
        return ""
    return pygame.display.get_driver()
