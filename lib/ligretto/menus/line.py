"""The kinds of line that a page lists."""

from __future__ import annotations

from ligretto.screen import art, signs
from ligretto.screen.plates import plate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.screen.surface import Surface


class Line:
    """A plate with words. It can be chosen if it has an `action`, or a value to `change` by ±1."""

    arrows = False  # beside its value
    ours = False  # it is outlined, though no cursor is on it

    def __init__(
        self,
        text: str,
        value: object = "",
        action: Callable[[], object] | None = None,
        change: Callable[[int], object] | None = None,
        about: str = "",
    ) -> None:
        """`about` explains it. That is in English, since only the chosen line's is translated."""
        self.text = text
        self.value = str(value)  # set against the right edge
        self.action, self.change, self.about = action, change, about
        self.choosable = bool(action or change)

    def height(self, surface: Surface) -> int:
        return surface.text_height + 2 * surface.edge + surface.gap

    def paint(self, surface: Surface, x: int, y: int, width: int) -> None:
        height, pad = self.height(surface) - surface.gap, surface.radius + surface.edge
        plate(surface, x, y, width, height)
        surface.fill(x, y + height, width, surface.gap, art.GROUND)
        value = signs.LEFT + self.value + signs.RIGHT if self.arrows else self.value
        right, y = x + width - pad, y + surface.edge
        if value:
            right -= surface.measure(value)
            surface.write(value, right, y)
        surface.write(self.text, x + pad, y, art.TEXT, right)


class Prose(Line):
    """One line of a paragraph."""

    last = False  # a gap follows it

    def height(self, surface: Surface) -> int:
        return surface.text_height + surface.edge + surface.gap * self.last

    def paint(self, surface: Surface, x: int, y: int, width: int) -> None:
        height = surface.text_height + surface.edge
        surface.fill(x, y, width, height, art.PLATE)
        surface.fill(x, y + height, width, surface.gap * self.last, art.GROUND)
        surface.write(self.text, x + surface.radius + surface.edge, y)
