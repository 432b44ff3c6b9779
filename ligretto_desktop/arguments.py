"""Command-line arguments that several commands share."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from math import inf


def whole_number(least: int, most: float = inf) -> Callable[[str], float]:
    span = f"of {least} or more" if most == inf else f"from {least} to {most}"
    return bounded(int, least, most, f"a whole number {span}")


def bounded(kind: type[float], least: float, most: float, what: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) <= most:
                return kind(text)
        raise ArgumentTypeError(f'"{text}" is not {what}')

    return parse
