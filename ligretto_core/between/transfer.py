"""Sends a snapshot in pieces, and puts the pieces together again.

Nobody asks for a single piece. The whole set goes out again for as long as someone lacks it,
and a receiver keeps the pieces that it has.
"""

from __future__ import annotations

from binascii import crc32

from ligretto_core.between import snapshot
from ligretto_core.protocol import wire
from ligretto_core.protocol.history import LENGTH
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.protocol.post import Post

PIECE_BYTES = 38
PIECES_MAX = 24
PIECE_GAP_MS = 8  # a little longer than a piece takes on the cable
_REST_MS = 120
_STALE_MS = 500


def _tag(data: bytes) -> int:
    return crc32(data) & 0xFFFFFF


class Sender:
    def __init__(self, post: Post, now: int) -> None:
        self._post = post
        self._flags = 0
        self._match: Match | None = None
        self._data = b""
        self._tag = self._term = self._count = self._next = self._pieces = 0
        self._sent_at = later(now, -_REST_MS)

    def busy(self) -> bool:
        return self._next < self._pieces

    def offer(self, match: Match, flags: int, now: int) -> None:
        """Start sending this match, unless a set of pieces is going out or has only just gone."""
        if self.busy() or age(now, self._sent_at) < _REST_MS:
            return
        self._flags = flags
        if match is not self._match or self._outdated(match):
            self._match, self._term, self._count = match, match.term, match.count
            self._data = snapshot.pack(match)
            self._tag = _tag(self._data)
        self._next = 0
        self._pieces = (len(self._data) + PIECE_BYTES - 1) // PIECE_BYTES

    def step(self, now: int) -> int:
        """Send the next piece if it is due. Returns when to come again."""
        if self._match and age(now, self._sent_at) >= PIECE_GAP_MS:
            start = self._next * PIECE_BYTES
            packet = self._post.begin(wire.PIECE | self._flags, self._match)
            packet.write(self._tag, 3)
            packet.write(self._next | self._pieces << 8, 2)
            packet.write_bytes(self._data[start : start + PIECE_BYTES])
            self._sent_at = now
            self._next += self._post.send(now)
        return later(self._sent_at, PIECE_GAP_MS)

    def _outdated(self, match: Match) -> bool:
        """An older snapshot will do while the history can carry a receiver on from it."""
        if match.count != self._count and not self._flags & wire.FROM_REFEREE:
            return True
        return match.term != self._term or match.count - self._count > LENGTH // 2


class Receiver:
    def __init__(self) -> None:
        self._pieces: list[bytes] = []
        self._tag = self._sender = self._heard_at = 0

    def busy(self, now: int) -> bool:
        """Whether pieces are coming in. Asking for them then would only crowd the air."""
        return len(self._pieces) > 0 and age(now, self._heard_at) < _REST_MS

    def take(self, packet: wire.Packet, now: int) -> Match | None:
        """Returns the match when its last piece has come. Raises ValueError on nonsense."""
        tag, number, pieces = packet.read(3), packet.read(1), packet.read(1)
        if not number < pieces <= PIECES_MAX:
            raise ValueError("no such piece")
        if tag != self._tag or pieces != len(self._pieces):
            listening = self._pieces and age(now, self._heard_at) < _STALE_MS
            if listening and packet.sender != self._sender:
                return None  # two senders must not keep spoiling each other's work
            self._tag, self._sender, self._pieces = tag, packet.sender, [b""] * pieces
        self._heard_at = now
        self._pieces[number] = packet.rest()
        if b"" in self._pieces:
            return None
        data, self._pieces = b"".join(self._pieces), []
        if _tag(data) != tag:
            raise ValueError("the pieces don't fit together")
        match = snapshot.unpack(data)
        if match.identity != packet.identity:
            raise ValueError("another match than its packets named")
        return match
