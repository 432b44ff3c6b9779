"""What we last heard from the other devices, and whether enough of them are here."""

from __future__ import annotations

from ligretto_core.protocol import wire
from ligretto_core.ticks import age

SILENCE_MS = 2000  # longer than a board takes to draw or save, and shorter than it takes to start


class Peer:
    def __init__(self, serial: int, now: int) -> None:
        self.serial = serial
        self.heard_at = now
        self.present = False
        self.left = False  # for good
        self.flags = 0
        self.promised = 0  # the highest term that it has agreed to follow
        self.term = 0
        self.count = 0

    def hear(self, flags: int, promised: int, term: int, count: int, now: int) -> None:
        self.present, self.heard_at = True, now
        self.left = False
        self.flags, self.promised = flags, promised
        self.term, self.count = term, count

    def expect(self, now: int) -> None:
        """Count it as here until it has been silent for too long."""
        self.present, self.heard_at = True, now

    def doubt(self, unsure: bool) -> None:
        """For our own entry: whether we may have forgotten something."""
        self.flags = unsure * wire.UNSURE

    def leave(self) -> None:
        self.left, self.present = True, False

    def expire(self, now: int, silence_ms: int) -> None:
        if self.present and age(now, self.heard_at) > silence_ms:
            self.present = False


def enough(peers: list[Peer], side: int) -> bool:
    """Whether this side (a bit for each member) may play on without the others.

    It needs more than half of the devices. A score is final once more than half have it, but a
    device forgets when its power is cut, so half must also be sure, unless nobody is missing.
    One that has left is missed by neither side, and vouches for nothing.
    """
    members = here = sure = 0
    for peer in peers:
        if peer.left:
            here += 1
        elif side >> members & 1:
            here += 1
            sure += not peer.flags & wire.UNSURE
        members += 1
    return here == members or (2 * here > members and 2 * sure >= members)
