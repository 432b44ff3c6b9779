"""A USB cable to a computer, over the serial port that boot.py enables beside the console."""

from __future__ import annotations

from ligretto.links.framing import FramedLink, own_sender
from ligretto_core.link import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def open_link() -> Link:
    import usb_cdc

    if usb_cdc.data is None:
        link = Link()
        link.name = "usb"
        link.trouble = "USB is off. Set LIGRETTO_LINK to usb, then reset"
        return link
    return UsbLink(usb_cdc.data, own_sender())


class UsbLink(FramedLink):
    name = "usb"

    def __init__(self, serial: Any, sender: int) -> None:
        serial.timeout = 0
        serial.write_timeout = 0  # or a computer that stops reading would hang the game
        super().__init__(serial, sender, 1)  # one hop: the computer needn't send it back
        self._frame = memoryview(bytearray(len(self._bytes)))
        self._written = 0
        self._size = 0

    def send(self, packet: memoryview, now: int) -> bool:
        if not self._port.connected:
            self.trouble = "No game is listening on the computer"
            self._written = self._size
            return True
        self.trouble = ""
        if self._written < self._size and not self._flush():
            return False
        header = self._header_for(len(packet))
        self._written = 0
        self._size = len(header) + len(packet)
        self._frame[: len(header)] = header
        self._frame[len(header) : self._size] = packet
        self._flush()
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if self._written < self._size:
            self._flush()
        return FramedLink.receive_into(self, buffer, now)

    def _flush(self) -> bool:
        """Write what the port will take of the frame in hand. True when all of it has gone."""
        self._written += self._port.write(self._frame[self._written : self._size]) or 0
        return self._written == self._size
