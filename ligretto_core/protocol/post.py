"""Puts this device's packets on its link."""

from __future__ import annotations

from ligretto_core.match import LOBBY
from ligretto_core.protocol import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.link import Link
    from ligretto_core.match import Match
    from ligretto_core.protocol.copy import Copy


class Post:
    def __init__(self, copy: Copy, link: Link) -> None:
        self.link = link
        self.table = 0  # which of the tables in the room
        self._copy = copy
        self._packet = wire.Packet()

    def tune(self, link: Link, table: int) -> None:
        self.link, self.table = link, table
        link.tune(table)

    def begin(self, kind: int, match: Match | None = None) -> wire.Packet:
        """A header for a packet about our match, or another. Add its fields, and then `send`."""
        copy, packet = self._copy, self._packet
        match = match or copy.match
        if match.phase != LOBBY:
            kind |= wire.RUNNING
        packet.begin(self.table, kind, copy.serial, match.identity, copy.promised)
        return packet

    def send(self, now: int) -> bool:
        return self.link.send(self._packet.sealed(), now)

    def say_goodbye(self, identity: int, now: int) -> None:
        self._packet.begin(self.table | wire.ASIDE, wire.GOODBYE, self._copy.serial, identity, 0)
        self.send(now)
