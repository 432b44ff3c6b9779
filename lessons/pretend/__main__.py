"""`python3 tools/run.py lesson NUMBER [FILE]`"""

import argparse
import signal
import sys
from pathlib import Path

from lessons.pretend import scenes
from lessons.pretend.bench import Bench
from ligretto_desktop import cli
from ligretto_desktop.errors import UserError

_FOLDERS = {path.name[0]: path for path in sorted(Path(__file__).parents[1].glob("[1-9]-*"))}
_BOT_LESSON = "4"
_CARD_LESSON = "2"


def run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python3 tools/run.py lesson", description="Run a lesson with no hardware."
    )
    add = parser.add_argument
    add("number", choices=_FOLDERS, help="which lesson")
    add("file", nargs="?", default="starter", help="starter (the default), solution or your file")
    add("--seed", type=int, default=1, metavar="S", help="gives other luck")
    add("--picture", metavar="FILE.png", help="in lesson 2, save the screen and open no window")
    args = parser.parse_intermixed_args(words)
    if args.picture and args.number != _CARD_LESSON:
        parser.error(f"only lesson {_CARD_LESSON} draws a picture")
    file = _find(_FOLDERS[args.number], args.file)
    if args.number == _BOT_LESSON:
        return cli.main(["tournament", file, "medium", "--seed", str(args.seed)])
    bench = Bench(file, args.seed)
    if args.number == _CARD_LESSON:
        from lessons.pretend import screen  # loads pygame

        screen.show(bench, args.picture)
    else:
        scenes.WITH_FINGERS[args.number](bench)
    return 0


def _find(folder: Path, name: str) -> str:
    for path in (Path(name), folder / name, folder / f"{name}.py"):
        if path.is_file():
            return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    raise UserError(f'There is no file "{name}", here or in {folder}.')


if __name__ == "__main__":
    if hasattr(signal, "SIGPIPE"):  # so that `| head` ends it quietly
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(cli.main(run=run))
