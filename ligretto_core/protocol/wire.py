"""Packets: a header, some whole numbers with the low byte first, and a checksum.

docs/protocol.md gives every field.
"""

from __future__ import annotations

from binascii import crc32
from struct import pack_into

from ligretto_core.link import CHECKSUM_BYTES, PACKET_MAX

MAGIC = 0x4C
VERSION = 1
HEADER_BYTES = 13

HELLO = 1  # "this is who I am; is there a seat?"
STATUS = 2  # "this is how far I have come, and what I claim"
MOVES = 3  # the referee's heartbeat, with the latest moves
PIECE = 4  # a piece of the whole match
ASK = 5  # "did you press sooner?"
ANSWER = 6
PING = 7
PONG = 8
GOODBYE = 9  # "I have left this match for good"
KIND = 15
# Flags share the kind's byte.
RUNNING = 16  # the sender's match has left the lobby
FROM_REFEREE = 32
FULL = 64  # in a lobby: it has no room
WENT_ON = 64  # in a running match: it is one that went on with bots
CUED = 128  # the clock in this MOVES is that of the latest card, not of now

# Added to a GOODBYE's table, so that a device that doesn't know the kind passes over it.
ASIDE = 128

# A STATUS packet's flags.
ORPHAN = 1  # hears no referee
UNSURE = 2  # has lost its memory, and no referee has caught it up yet
BEHIND = 4
WILLING = 8  # wants to go on
WAITING = 16  # has been an orphan for so long that its screen says so
TAKES_CUES = 32  # knows CUED

# For each kind, the size of its fixed part and of each item that may follow (0 for none).
_SHAPES = ((0, 0), (16, 0), (8, 8), (11, 4), (6, 1), (3, 0), (3, 0), (2, 0), (5, 0), (0, 0))


class Packet:
    """A buffer that is used again for every packet, to spare the garbage collector."""

    def __init__(self) -> None:
        self.data = bytearray(PACKET_MAX)
        self.at = 0
        self.end = 0
        self.kind = self.flags = self.sender = self.identity = self.term = 0
        self._views: dict[int, memoryview] = {}
        self._summed = bytearray(PACKET_MAX)  # the last packet that was sealed
        self._checksum = bytearray(CHECKSUM_BYTES)

    def first(self, size: int) -> memoryview:
        if size not in self._views:
            self._views[size] = memoryview(self.data)[:size]
        return self._views[size]

    def begin(self, table: int, kind: int, sender: int, identity: int, term: int) -> None:
        self.at = 0
        self.write(MAGIC | VERSION << 8 | table << 16, 3)
        self.write(kind, 1)
        self.write(sender, 3)
        self.write(identity, 3)
        self.write(term, 3)

    def write(self, value: int, size: int) -> None:
        # All four bytes go in at once; the next field or the checksum covers the spare ones.
        pack_into("<I", self.data, self.at, value)
        self.at += size

    def write_bytes(self, data: bytes) -> None:
        self.data[self.at : self.at + len(data)] = data
        self.at += len(data)

    def sealed(self) -> memoryview:
        # A checksum is too big a number to be free of charge, so a repeated packet reuses its own.
        end = self.at
        self.write(end, CHECKSUM_BYTES)  # so that packets of two sizes never look alike
        if self.data != self._summed:
            self._summed[:] = self.data
            pack_into("<I", self._checksum, 0, crc32(self.first(end)))
        self.data[end : self.at] = self._checksum
        return self.first(self.at)

    def open(self, size: int) -> bool:
        """Read the header. False if the packet has not the size that its kind must have."""
        self.at, self.end = 4, size - CHECKSUM_BYTES
        self.flags = self.data[3]
        self.kind = self.flags & KIND
        if not HELLO <= self.kind <= GOODBYE:
            return False
        self.sender = self.read(3)
        self.identity = self.read(3)
        self.term = self.read(3)
        fixed, item = _SHAPES[self.kind]
        rest = self.end - HEADER_BYTES - fixed
        return rest == 0 or (rest > 0 and item > 0 and rest % item == 0)

    def read(self, size: int) -> int:
        data, at = self.data, self.at
        self.at = at + size
        if size == 1:
            return data[at]
        value = data[at] | data[at + 1] << 8
        if size > 2:
            value |= data[at + 2] << 16
        if size > 3:
            value |= (data[at + 3] & 31) << 24  # a move has 29 bits
        return value

    def skip(self, size: int) -> None:
        self.at += size

    def rest(self) -> bytes:
        return bytes(self.data[self.at : self.end])
