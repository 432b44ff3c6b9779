"""A handheld's hardware, as the page provides it. Bytes cross to JavaScript as hex."""

from __future__ import annotations

from struct import unpack

import browser
from framebuf import RGB565, FrameBuffer

from ligretto.kit import Panel
from ligretto.screen.opening import FOLDER
from ligretto.screen.panel import PanelSurface
from ligretto_core.link import PACKET_MAX, Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Tell = Callable[[int, int], None]
    Sightings = list[tuple[Tell, int]]  # cards, and whom to tell when they can be seen

_SIDE = 240
_COLUMNS, _ROWS, _PIXELS = 0x2A, 0x2B, 0x2C
_MEMORY_BYTES = 4096
_INBOX_MAX = 512


class Display:
    """A panel and its bus. It keeps its pixels as they come, on their side."""

    width = height = _SIDE
    brightness = 1

    def __init__(self) -> None:
        self.bus = self
        self.changed = False
        self._pixels = bytearray(2 * _SIDE * _SIDE)
        self._frame = FrameBuffer(self._pixels, _SIDE, _SIDE, RGB565)
        self._spans: dict[int, tuple[int, ...]] = {}

    def send(self, command: int, data: memoryview) -> None:
        if command in (_COLUMNS, _ROWS):
            self._spans[command] = unpack(">HH", data)
        elif command == _PIXELS:
            left, right = self._spans[_COLUMNS]
            width = right - left + 1
            picture = (data, width, len(data) // (2 * width), RGB565)
            self._frame.blit(picture, left, self._spans[_ROWS][0])
            self.changed = True

    def store(self, path: str) -> None:
        """A file is the one way to JavaScript that leaves no garbage."""
        self.changed = False
        with open(path, "wb") as file:
            file.write(self._pixels)


class PageSurface(PanelSurface):
    """A board's pixels are on its screen once they are sent, but ours wait for the page's next
    frame. So a card counts as seen only when that frame has been painted."""

    def __init__(self, display: Display) -> None:
        super().__init__(FOLDER + "large.565", display, Panel(0, 0, 0))
        self.sightings: Sightings = []

    def once_visible(self, tell: Tell) -> Tell:
        return lambda card, at: self.sightings.append((tell, card))

    def take_sightings(self) -> Sightings:
        sightings, self.sightings = self.sightings, []
        return sightings


class WebLink(Link):
    """To the relay that served the page or, without one, to the browser's other tabs."""

    name = "web"

    def __init__(self) -> None:
        self.inbox: list[bytes] = []

    def arrive(self, packet: bytes) -> None:
        if len(packet) <= PACKET_MAX and len(self.inbox) < _INBOX_MAX:
            self.inbox.append(packet)
        else:
            self.dropped += 1

    def send(self, packet: memoryview, now: int) -> bool:
        browser.send(packet.hex())
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        packet = self.inbox.pop(0) if self.inbox else b""
        buffer[: len(packet)] = packet
        return len(packet)

    def tune(self, table_number: int) -> None:
        browser.tune(table_number)


class Memory:
    """Like `microcontroller.nvm`. The page keeps a copy of it."""

    def __init__(self, kept: bytes) -> None:
        self._data = bytearray((kept + b"\xff" * _MEMORY_BYTES)[:_MEMORY_BYTES])

    def __len__(self) -> int:
        return _MEMORY_BYTES

    def __getitem__(self, where: slice) -> bytearray:
        return self._data[where]

    def __setitem__(self, where: slice, data: bytes) -> None:
        self._data[where] = data
        browser.keep(self._data.hex())


class Speaker:
    def tone(self, hertz: int) -> None:
        browser.tone(hertz)


class Lights:
    def show(self, slot: int, rgb: int) -> None:
        """The cards have no keys of their own to light."""

    def glow(self, rgb: int) -> None:
        browser.glow(rgb)
