"""How a player's line of the score looks."""

from __future__ import annotations

from ligretto import signs
from ligretto.screen import art
from ligretto.screen.lettering import shortened
from ligretto.screen.menus.listing import Row
from ligretto.screen.menus.screen import MenuScreen
from ligretto.screen.plates import plate, seat_colour
from ligretto_core.rules import TARGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.pages.score import Standing
    from ligretto.screen.surface import Surface


def _standing(surface: Surface, line: Standing) -> list[Row]:
    least = surface.text_height + 2 * surface.edge + surface.gap
    height = max(least, min(surface.height // 6, 5 * surface.text_height // 2))
    return [Row(line.text, line.value, height, line.ours, _paint_standing)]


def _paint_standing(surface: Surface, line: Standing, row: Row, x: int, y: int, width: int) -> None:
    """A name, cards in the centre and in the stack, the round's points, the total, and a bar."""
    height = row.height - surface.gap
    edge, letter = surface.edge, surface.text_height
    plate(surface, x, y, width, height)
    surface.fill(x, y + height, width, surface.gap, art.GROUND)
    thick = max(1, (height - letter) // 4)
    top, left = y + max(edge, (height - letter - thick) // 3), x + surface.radius + edge
    shares = (38, 53, 79) if width > 200 else (36, 50, 81)
    played, stacked, end = [x + width * share // 100 for share in shares]
    surface.write(shortened(surface, line.text, played - edge - left), left, top)
    surface.write(signs.IN_CENTRE + str(line.in_centre), played, top)
    surface.write(signs.IN_STACK + str(line.in_stack), stacked, top)
    points, font = "%+d" % line.points, art.LOSSES if line.points < 0 else art.GAINS
    baseline = top + letter * 4 // 5 + (1 if letter > 12 else 0)
    surface.write(
        points, end - surface.measure(points, font), baseline - surface.heights[font], font
    )
    total = str(line.total)
    right = x + width - surface.radius - edge + 1 - surface.measure(total, art.DIGITS)
    surface.write(total, right, y + (height - surface.heights[art.DIGITS]) // 2, art.DIGITS)
    top = min(top + letter + thick // 2, y + height - edge - thick)
    if surface.gap:
        surface.fill(left, top, end - left, thick, art.GROUND)
    elif not line.ours:  # one bit has no track to show, and no room but below the letters
        top += 1
    done = (end - left) * min(line.total, TARGET) // TARGET
    surface.fill(left, top, done, thick, seat_colour(line.seat))


class ScoresScreen(MenuScreen):
    looks = {"standing": _standing}
