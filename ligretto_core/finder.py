"""How devices find a table, and find their way back to a match."""

from __future__ import annotations

from ligretto_core import wire
from ligretto_core.match import LOBBY, PAUSED, WON
from ligretto_core.rules import SEATS_MAX
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.table import Table

SPLIT_MS = 1500
HOLDS_SCORES = 2  # a running match's HELLO has this, plus its rounds scored, for "wants a seat"
_HELLO_MS = 200
_LISTEN_MS = 600
_GOODBYE_MS = 500
_HEARD_MS = 2500


class Finder:
    def __init__(self, table: Table, now: int) -> None:
        self._table = table
        self.wants_seat = False
        self.left = [0]  # the latest matches that we have finished with, and won't go back to
        self.finished: Match | None = None  # kept for a device that missed the end
        self.full = False  # whether the lobby that we last heard has no room
        self.went_on = False  # we have been called to a table that went on with bots
        self.forebears: dict[int, int] = {}  # matches that ours went on from: rounds scored by then
        self.vacated: dict[int, int] = {}  # by serial, the seats that bots took over in them
        self.listening_since = self._hello_at = now
        self.split_at = self.match_heard_at = self._goodbye_at = later(now, -_HEARD_MS)
        self.curious = False  # we have heard a table that might have a seat for us
        self.profiles: dict[int, bytes] = {}  # of those in the lobby that we referee
        self._latecomers: dict[int, tuple[int, str]] = {}  # when each was heard, and its name

    def busy(self, now: int) -> bool:
        """Whether others are in the middle of a match."""
        return age(now, self.match_heard_at) < _HEARD_MS

    def latecomers(self, now: int) -> list[str]:
        """The names of those who wait for our next match."""
        heard = self._latecomers
        self._latecomers = {at: heard[at] for at in heard if age(now, heard[at][0]) < _HEARD_MS}
        return sorted([name for _, name in self._latecomers.values()])

    def step(self, now: int) -> None:
        table = self._table
        # Each device listens for a different time, so that usually only one opens a lobby.
        listen_ms = _LISTEN_MS * (2 if self.busy(now) else 1) + table.serial % 300
        if self.wants_seat and not table.seated and age(now, self.listening_since) > listen_ms:
            from ligretto_core import lobby

            lobby.open_lobby(table, now)
        in_lobby = table.match.phase == LOBBY and table.guest and not table.guest.behind
        due = (self.curious or in_lobby) and age(now, self._hello_at) >= _HELLO_MS
        if due and not table.receiving(now):
            from ligretto_core.packing import pack_profile

            self.curious, self._hello_at = False, now
            match = table.match
            scores = min(HOLDS_SCORES + match.rounds_scored(), 255)
            packet = table.begin(wire.HELLO, match)
            packet.write(self.wants_seat if match.phase == LOBBY else scores, 1)
            packet.write(self.left[-1], 3)
            packet.write_bytes(pack_profile(table.profile))
            table.send(now)

    def take_hello(self, packet: wire.Packet, now: int) -> None:
        table = self._table
        match, serial = table.match, packet.sender
        wants_seat, left = packet.read(1), packet.read(3)
        if not table.seated or left == match.identity:
            return
        if match.phase == LOBBY:
            if table.referee and wants_seat and packet.identity in (0, match.identity):
                from ligretto_core import lobby

                lobby.welcome(table, packet, now)
        elif serial in match.members:
            # A referee calls a device back. So does an orphan, which needs it for an election.
            member = match.members.index(serial)
            answers = table.referee or (table.election and table.election.speaks_to(member, now))
            if answers and not table.peers[member].left:
                table.offer(match, now)
        elif self._may_return(packet, wants_seat, left):
            from ligretto_core import seating

            seating.take_back(table, serial, now)
        elif wants_seat and not packet.flags & wire.RUNNING and match.phase >= PAUSED:
            from ligretto_core.packing import unpack_profile

            if serial in self._latecomers or len(self.latecomers(now)) < SEATS_MAX:
                self._latecomers[serial] = (now, unpack_profile(packet.rest()).name)

    def take_stranger(self, packet: wire.Packet, now: int) -> None:
        """A packet with our table's name, from another match than ours."""
        table = self._table
        if packet.kind == wire.GOODBYE:
            return
        if packet.identity in self.left:
            self._answer_old_mates(packet, now)
            return
        settled = LOBBY < table.match.phase < WON and not table.orphan
        if not settled or age(now, self.split_at) < SPLIT_MS:
            from ligretto_core import strangers

            strangers.take(table, packet, now)

    def _may_return(self, hello: wire.Packet, wants_seat: int, left: int) -> bool:
        """Whether a bot has this device's seat, and we have every score that it has."""
        if hello.sender not in self.vacated or not self._table.referee:
            return False
        if hello.flags & wire.RUNNING:
            return 0 <= wants_seat - HOLDS_SCORES <= self.forebears.get(hello.identity, -1)
        return left not in self.forebears

    def _answer_old_mates(self, packet: wire.Packet, now: int) -> None:
        if self.finished and self.finished.identity == packet.identity:
            if packet.kind == wire.STATUS and packet.read(1) & wire.ORPHAN:
                self._table.offer(self.finished, now)
        elif age(now, self._goodbye_at) >= _GOODBYE_MS:
            self._goodbye_at = now
            self._table.say_goodbye(packet.identity, now)
        self.match_heard_at = now
