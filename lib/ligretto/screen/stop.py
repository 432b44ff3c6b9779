"""The screen of the call that ends a round."""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.plates import plate
from ligretto.screen.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.play.stop import Call, StopCall
    from ligretto.screen.surface import Surface

_ROOM_FOR_A_MARGIN = 13


class StopScreen:
    def __init__(self, handheld: Handheld, surface: Surface, scene: StopCall, now: int) -> None:
        self._surface = surface
        self._strokes = self._paint(scene.describe())

    def press(self, key: str, at: int) -> None:
        pass

    def draw(self, now: int) -> bool:
        for _ in self._strokes:
            self._surface.show()
            return True
        return False

    def close(self) -> None:
        pass

    def _paint(self, call: Call) -> Iterator[None]:
        surface = self._surface
        stage_height = 0 if call.stopper is None else surface.heights[art.RAYS]
        logo_height, line_height = surface.heights[art.LOGO], surface.text_height + 2 * surface.edge
        pitch = line_height + surface.gap
        spare = (surface.height - stage_height - logo_height - len(call.words) * pitch) // 4
        margin = spare if spare >= _ROOM_FOR_A_MARGIN else 0
        y = margin + stage_height + spare
        surface.clear()
        surface.put(art.LOGO, 0, (surface.width - surface.widths[art.LOGO]) // 2, y)
        y += logo_height + min(spare, pitch // 2)
        for text in call.words:
            width = min(surface.measure(text) + 4 * surface.radius, surface.width)
            x = (surface.width - width) // 2
            plate(surface, x, y, width, line_height)
            surface.write(
                text, x + 2 * surface.radius, y + surface.edge, art.TEXT, surface.width - 1
            )
            y += pitch
        yield
        if call.stopper is not None:
            stage = Stage(surface, call.stopper, call.ours, margin)
            yield from stage.medal()
            yield from stage.with_cards()
