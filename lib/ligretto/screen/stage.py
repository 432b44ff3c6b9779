"""A medal with the winner's symbol. If that is us, it is gold, and rays spread out from it."""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.plates import face, seat_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.screen.surface import Surface


def figure(surface: Surface, sheet: int, index: int, x: int, y: int, colour: int) -> Iterator[None]:
    """(x, y) is its middle. It takes long, so it yields now and then."""
    boxes = surface.read(sheet, index, 4 * surface.widths[sheet])
    for at in range(0, len(boxes), 4):
        left, top = x + boxes[at] - 128, y + boxes[at + 1] - 128
        surface.fill(left, top, boxes[at + 2], boxes[at + 3], colour)
        if at % 32 == 28 or at + 4 == len(boxes):
            yield


class Stage:
    """Each method yields between strokes, since decoration must never keep a key waiting."""

    def __init__(self, surface: Surface, seat: int, ours: bool, top: int = 0) -> None:
        self._surface, self._seat, self._ours = surface, seat, ours
        self._x, self._y = surface.width // 2, top + surface.heights[art.RAYS] // 2

    def medal(self) -> Iterator[None]:
        surface, x, y, seat = self._surface, self._x, self._y, self._seat
        yield from figure(surface, art.MEDAL, 0, x, y, art.YELLOW if self._ours else art.MUTED)
        yield from figure(surface, art.MEDAL, 1, x, y, art.PLATE)
        yield from figure(surface, art.EMBLEMS, seat, x, y, seat_colour(seat))

    def with_cards(self) -> Iterator[None]:
        """1 to 4 in the four colours, face up for the winner alone."""
        yield from self._rays()
        surface, gap = self._surface, self._surface.gap
        width, rim = surface.widths[art.FACES], surface.heights[art.MEDAL] // 2 + 3
        for at, x in enumerate((-rim - 2 * width - 3, -rim - width, rim, rim + width + 3)):
            y = self._y - surface.heights[art.FACES] // 2 + (3 * gap if at % 3 == 0 else -3 * gap)
            if self._ours:
                face(surface, 11 * at, self._x + x, y)
            else:
                surface.put(art.FACES, art.DARK, self._x + x, y)
            yield

    def with_cups(self) -> Iterator[None]:
        yield from self._rays()
        surface, colour = self._surface, art.YELLOW if self._ours else art.FAINT
        away = surface.heights[art.MEDAL] // 2 + surface.widths[art.FACES] + 2
        if self._ours or surface.gap:  # one bit can't dim a loser's cups
            for x in (self._x - away, self._x + away):
                yield from figure(surface, art.CUP, 0, x, self._y, colour)

    def _rays(self) -> Iterator[None]:
        for ring in range(art.RAY_RINGS if self._ours else 0):
            yield from figure(self._surface, art.RAYS, ring, self._x, self._y, art.PURPLE)
