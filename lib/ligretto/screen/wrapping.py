"""Breaks a text into lines."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def wrap(text: str, room: int, measure: Callable[[str], int]) -> list[str]:
    """Text of any length, as lines that measure no more than `room`."""
    lines, left, space = [""], room, measure(" ")
    for word in text.split():
        needed = measure(word) + space * bool(lines[-1])
        if needed <= left:
            lines[-1], left = (lines[-1] + " " + word).strip(), left - needed
            continue
        lines.append("")
        for letter in word if measure(word) > room else [word]:
            if measure(lines[-1] + letter) > room:
                lines.append("")
            lines[-1] += letter
        left = room - measure(lines[-1])
    return [line for line in lines if line]
