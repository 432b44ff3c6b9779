"""A language is one file here, with its NAME and its TEXTS for the English ones in the code."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def codes() -> list[str]:
    files = os.listdir(__file__[: __file__.rindex("__init__") - 1])
    return sorted({file.split(".")[0] for file in files if file[0] not in "._"})


def language(code: str) -> Any:
    name = "ligretto.languages." + (code if code in codes() else "en")
    __import__(name)
    return sys.modules[name]


def translator(code: str) -> Callable[[str], str]:
    texts: dict[str, str] = language(code).TEXTS
    return lambda english: texts.get(english, english)


def wrap(text: str, letters: int) -> list[str]:
    """Text of any length, as lines of at most so many letters."""
    lines = [""]
    for word in text.split():
        if len(lines[-1]) + len(word) + bool(lines[-1]) <= letters:
            lines[-1] = (lines[-1] + " " + word).strip()
        else:
            lines += [word[at : at + letters] for at in range(0, len(word), letters)]
    return [line for line in lines if line]
