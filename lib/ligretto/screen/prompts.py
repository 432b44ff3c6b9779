"""Prompts: a key as it is printed, and what it does."""

from __future__ import annotations

from ligretto import keys
from ligretto.screen import art, signs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ligretto.screen.surface import Surface

    Prompts = tuple[tuple[str, str], ...]  # a key's name, and words
    Strokes = Sequence[tuple[str, int, int, int]]  # what to give `Surface.write`

_ARROWS = {keys.LEFT: signs.LEFT, keys.RIGHT: signs.RIGHT, keys.UP: signs.UP, keys.DOWN: signs.DOWN}


def printed(legend: str) -> str:
    return _ARROWS.get(legend.lower()) or legend.upper()


def font_for(surface: Surface, text: str, font: int) -> int:
    """That font, if it has these letters."""
    return font if surface.has(text, font) else art.TEXT


def set_out(
    surface: Surface, prompts: Prompts, legend: Callable[[str], str], height: int
) -> tuple[Strokes, int]:
    """In a line that begins at (0, 0). Also its width."""
    strokes: list[tuple[str, int, int, int]] = []
    x, space = 0, (surface.text_height + 2) // 5
    for key, words in prompts:
        cap = key and "(" + printed(legend(key)) + ")"
        cap_font = font_for(surface, cap, art.KEYCAP) if cap else 0
        for text, font, gap in ((cap, cap_font, 3 * space), (words, art.NOTE, space)):
            if text:
                x += gap if strokes else 0
                strokes.append((text, x, (height - surface.heights[font]) // 2, font))
                x += surface.measure(text, font)
    return strokes, x
