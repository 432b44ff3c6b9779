"""What screens build from a surface's strokes: rounded plates, and cards."""

from __future__ import annotations

from ligretto.screen import art
from ligretto_core.cards import colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface


def plate(surface: Surface, x: int, y: int, width: int, height: int) -> None:
    surface.fill(x, y, width, height, art.PLATE)
    _round_off(surface, x, y, width, height, False)


def outline(surface: Surface, x: int, y: int, width: int, height: int, shown: bool = True) -> None:
    radius, edge, ink = surface.radius, surface.edge, art.YELLOW if shown else art.PLATE
    for top in (y, y + height - edge):
        surface.fill(x + radius, top, width - 2 * radius, edge, ink)
    if height != surface.heights[art.ENDS]:
        for left in (x, x + width - edge):
            surface.fill(left, y + radius, edge, height - 2 * radius, ink)
    _round_off(surface, x, y, width, height, shown)


def _round_off(surface: Surface, x: int, y: int, width: int, height: int, lit: bool) -> None:
    """A plate for one line of text has ready-made ends, and any other gets four corners."""
    ends, corners = (2, 4) if lit else (0, 0)
    for side in range(2):
        left = x + side * (width - surface.radius)
        if height == surface.heights[art.ENDS]:
            surface.put(art.ENDS, ends + side, left, y)
        else:
            surface.put(art.CORNERS, corners + side, left, y)
            surface.put(art.CORNERS, corners + side + 2, left, y + height - surface.radius)


def seat_colour(seat: int) -> int:
    return art.PLAYERS + seat % art.PLAYER_COLOURS


def face(surface: Surface, card: int, x: int, y: int, same_colour: bool = False) -> None:
    """On a card of the same colour, only the number is painted."""
    if not same_colour:
        surface.put(art.FACES, colour(card), x, y)
    inset = (surface.widths[art.FACES] - surface.widths[art.NUMERALS]) // 2
    surface.put(art.NUMERALS, card, x + inset, y + min(inset, art.NUMERAL_TOP))
