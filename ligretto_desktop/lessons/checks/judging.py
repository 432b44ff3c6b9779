"""Takes a file through its lesson's steps, until one doesn't work."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ligretto.settings import SetupError
from ligretto_desktop.errors import UserError

_CHECKS = ("button", "card", "cable", "bot", "race", "lost")


def check_of(lesson: int) -> ModuleType:
    """Each has `trials(path, seeds)`, and STEPS whose functions raise their advice."""
    return import_module(f"ligretto_desktop.lessons.checks.{_CHECKS[lesson - 1]}")


def verdicts(lesson: int, path: Path, seeds: Sequence[int]) -> Iterator[str]:
    """An empty text for each step that works, and then the advice for the first that doesn't."""
    check = check_of(lesson)
    try:
        trials = check.trials(path, seeds)
        for _, _, step in check.STEPS:
            for trial in trials:
                step(trial)
            yield ""
    except (UserError, SetupError) as error:
        yield str(error)
