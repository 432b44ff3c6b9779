"""What screens build from a surface's strokes: rounded plates, and cards."""

from __future__ import annotations

from ligretto.screen import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.screen.surface import Surface


def plate(surface: Surface, x: int, y: int, width: int, height: int) -> None:
    surface.fill(x + surface.radius, y, width - 2 * surface.radius, height, art.PLATE)
    _ends(surface, x, y, width, height, False, surface.radius)


def outline(surface: Surface, x: int, y: int, width: int, height: int, shown: bool = True) -> None:
    radius, edge, colour = surface.radius, surface.edge, art.YELLOW if shown else art.PLATE
    for top in (y, y + height - edge):
        surface.fill(x + radius, top, width - 2 * radius, edge, colour)
    _ends(surface, x, y, width, height, shown, edge)


def _ends(surface: Surface, x: int, y: int, width: int, height: int, lit: bool, thick: int) -> None:
    radius = surface.radius
    for side in range(2):
        left = x + side * (width - radius)
        if height == surface.heights[art.ENDS]:
            surface.put(art.ENDS, 2 * lit + side, left, y)
            continue
        colour = art.YELLOW if lit else art.PLATE
        surface.fill(x + side * (width - thick), y + radius, thick, height - 2 * radius, colour)
        surface.put(art.CORNERS, 4 * lit + side, left, y)
        surface.put(art.CORNERS, 4 * lit + side + 2, left, y + height - radius)


def shortened(surface: Surface, name: str, room: int) -> str:
    """A seat's symbol and name. A cut one ends in a full stop, and at last the symbol is alone."""
    while len(name) > 1 and surface.measure(name) > room:
        name = name[:-2] + "." if len(name) > 5 else name[:1]
    return name


def face(surface: Surface, card: int, x: int, y: int, same_colour: bool = False) -> None:
    """On a card of the same colour, only the number is painted."""
    if not same_colour:
        surface.put(art.FACES, card // 10, x, y)
    inset = (surface.widths[art.FACES] - surface.widths[art.NUMERALS]) // 2
    surface.put(art.NUMERALS, card, x + inset, y + min(inset, art.NUMERAL_TOP))
