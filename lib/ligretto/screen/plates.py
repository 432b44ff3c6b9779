"""What screens build from a surface's strokes: rounded plates, cards, and prompts for keys."""

from __future__ import annotations

from ligretto.screen import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface

    Prompts = tuple[tuple[str, str], ...]  # what is printed on a key, and what it does


def plate(surface: Surface, x: int, y: int, width: int, height: int) -> None:
    surface.fill(x, y, width, height, art.PLATE)
    _corners(surface, x, y, width, height, 0)


def outline(surface: Surface, x: int, y: int, width: int, height: int, shown: bool = True) -> None:
    radius, edge, colour = surface.radius, surface.edge, art.YELLOW if shown else art.PLATE
    for at in range(2):
        surface.fill(x + radius, y + at * (height - edge), width - 2 * radius, edge, colour)
        surface.fill(x + at * (width - edge), y + radius, edge, height - 2 * radius, colour)
    _corners(surface, x, y, width, height, 4 * shown)


def _corners(surface: Surface, x: int, y: int, width: int, height: int, first: int) -> None:
    across, down = width - surface.radius, height - surface.radius
    for at in range(4):
        surface.put(art.CORNERS, first + at, x + at % 2 * across, y + at // 2 * down)


def face(surface: Surface, card: int, x: int, y: int, same_colour: bool = False) -> None:
    """On a card of the same colour, only the number is painted."""
    if not same_colour:
        surface.put(art.FACES, card // 10, x, y)
    inset = (surface.widths[art.FACES] - surface.widths[art.NUMERALS]) // 2
    surface.put(art.NUMERALS, card, x + inset, y + min(inset, art.NUMERAL_TOP))


def font_for(surface: Surface, text: str, font: int) -> int:
    """That font, if it has these letters."""
    return font if surface.has(text, font) else art.TEXT


def prompts_width(surface: Surface, prompts: Prompts) -> int:
    spaces = (3 * len(prompts) - 2) * surface.measure(" ", art.NOTE)
    return spaces + sum([surface.measure(text, font) for text, font in _parts(surface, prompts)])


def prompt(surface: Surface, prompts: Prompts, x: int, y: int, height: int) -> None:
    space = surface.measure(" ", art.NOTE)
    for at, (text, font) in enumerate(_parts(surface, prompts)):
        top = y + (height - surface.heights[font]) // 2
        x = surface.write(text, x, top, font, surface.width - 1) + space * (1 + at % 2)


def _parts(surface: Surface, prompts: Prompts) -> list[tuple[str, int]]:
    parts = []
    for key, words in prompts:
        cap = "(" + key.upper() + ")" if key else ""
        parts += [
            (cap, font_for(surface, cap, art.KEYCAP)),
            (words, font_for(surface, words, art.NOTE)),
        ]
    return parts


def blank(surface: Surface, y: int, height: int) -> None:
    surface.fill(0, y, surface.width, height, art.GROUND)
