"""How devices find a table, and find their way back to a match."""

from __future__ import annotations

from ligretto_core import wire
from ligretto_core.match import LOBBY, WON
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.table import Table

SPLIT_MS = 1500
_HELLO_MS = 200
_LISTEN_MS = 600


class Finder:
    def __init__(self, table: Table, now: int) -> None:
        self._table = table
        self.wants_seat = False
        self.left = 0  # the match that we have finished with, and won't be called back to
        self.finished: Match | None = None  # kept for a device that missed the end
        self.busy = False  # whether the referee that we last heard is in the middle of a match
        self.listening_since = self._hello_at = now
        self.split_at = now - SPLIT_MS  # when we last went on with bots
        self.curious = False  # we have heard a table that might have a seat for us
        self.profiles: dict[int, bytes] = {}  # of those in the lobby that we referee

    def step(self, now: int) -> None:
        table = self._table
        # Each device listens for a different time, so that usually only one opens a lobby.
        hosts = self.wants_seat and not table.seated
        if hosts and age(now, self.listening_since) > _LISTEN_MS + table.serial % 300:
            from ligretto_core import lobby

            self.busy = False
            lobby.open_lobby(table, now)
        in_lobby = table.match.phase == LOBBY and table.guest and not table.guest.behind
        due = (self.curious or in_lobby) and age(now, self._hello_at) >= _HELLO_MS
        if due and not table.receiving(now):
            from ligretto_core.packing import pack_profile

            self.curious, self._hello_at = False, now
            packet = table.begin(wire.HELLO, table.match)
            packet.write(self.wants_seat, 1)
            packet.write(self.left, 3)
            packet.write_bytes(pack_profile(table.profile))
            table.send(now)

    def take_hello(self, packet: wire.Packet, now: int) -> None:
        table = self._table
        match = table.match
        wants_seat, left = packet.read(1), packet.read(3)
        if not table.seated or left == match.identity:
            return
        if match.phase != LOBBY:
            # A referee calls a device back. So does an orphan, which needs it for an election.
            answers = table.referee or (table.election and table.election.speaks_for_us(now))
            if answers and packet.sender in match.members:
                table.offer(match, now)
        elif table.referee and wants_seat and packet.identity in (0, match.identity):
            from ligretto_core import lobby

            lobby.welcome(table, packet, now)

    def take_stranger(self, packet: wire.Packet, now: int) -> None:
        """A packet with our table's name, from another match than ours."""
        table = self._table
        if packet.identity == self.left:
            if self.finished and packet.kind == wire.STATUS and packet.read(1) & wire.ORPHAN:
                table.offer(self.finished, now)
            return
        settled = LOBBY < table.match.phase < WON and not table.orphan
        if not settled or age(now, self.split_at) < SPLIT_MS:
            from ligretto_core import strangers

            strangers.take(table, packet, now)
