"""The line above our cards. It has the round's notice or, when there is none, prompts for keys."""

from __future__ import annotations

from ligretto import keys
from ligretto.screen import art
from ligretto.screen.lettering import set_out, shortened
from ligretto.screen.plates import plate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.kit import Kit
    from ligretto.screen.lettering import KeyPrompts, Strokes
    from ligretto.screen.round.layout import Layout
    from ligretto.screen.surface import Surface


def play_caption(kit: Kit, place: int = -1) -> str:
    """Of the keys that play the card in this place, or in any, if those have legends."""
    wanted = (keys.STACK, keys.WASTE) if place < 0 else (keys.CARD_KEYS[place],)
    if any(key not in kit.keys.names or kit.legend(key) == key for key in wanted):
        return ""
    return "-".join([kit.caption(key) for key in wanted])


class NoticeLine:
    def __init__(self, surface: Surface, layout: Layout, names: list[str]) -> None:
        self._surface, self._layout, self._names = surface, layout, names
        self.shown: str | Strokes = ()

    def set_out(self, prompts: KeyPrompts) -> Strokes:
        """At the right end of the line."""
        surface, layout = self._surface, self._layout
        strokes, width = set_out(surface, prompts, layout.line_height)
        left = max(layout.notice_x, surface.width - 2 * surface.gap - 1 - width)
        return [(text, left + x, layout.notice_y + y, font) for text, x, y, font in strokes]

    def rub_out(self, coming: str | Strokes) -> None:
        surface, layout, self.shown = self._surface, self._layout, ()
        x, y, width = layout.notice_x, layout.notice_y, surface.width - layout.notice_x
        if isinstance(coming, str):
            plate(surface, x, y, width - surface.gap, layout.line_height)
        else:
            surface.fill(x, y, width, layout.line_height, art.GROUND)

    def paint(self, wanted: str | Strokes) -> None:
        surface, layout, self.shown = self._surface, self._layout, wanted
        if not isinstance(wanted, str):
            for stroke in wanted:
                surface.write(*stroke)
            return
        right = surface.width - 2 * surface.gap - 1
        spare = right - layout.notice_x - 1 - surface.measure(wanted)
        if spare < 0:
            for name in self._names:
                if name in wanted:
                    short = shortened(surface, name, surface.measure(name) + spare)
                    spare += surface.measure(name) - surface.measure(short)
                    wanted = wanted.replace(name, short)
        x = layout.notice_x + 1 + max(0, spare) // 2
        surface.write(wanted, x, layout.notice_y + surface.edge - 1, art.TEXT, right)
