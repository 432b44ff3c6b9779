"""How devices find a table, and find their way back to a match: by HELLOs and snapshots."""

from __future__ import annotations

from ligretto_core.between import going_on
from ligretto_core.between.hello import pack_profile, unpack_profile
from ligretto_core.between.transfer import Receiver, Sender
from ligretto_core.match import LOBBY, WON
from ligretto_core.protocol import wire
from ligretto_core.rules import SEATS_MAX
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from ligretto_core.between.election import Election
    from ligretto_core.between.lobby import Lobby
    from ligretto_core.match import Match
    from ligretto_core.profile import Profile
    from ligretto_core.protocol.copy import Copy
    from ligretto_core.protocol.past import Past
    from ligretto_core.protocol.post import Post

    class Roles(Protocol):
        """What a finder may know and ask of `table/roles.py`."""

        wants_seat: bool
        past: Past
        guest: Any
        referee: Any
        election: Election | None

        def sit_down(self, match: Match, now: int) -> None: ...
        def host(self, match: Match, now: int) -> None: ...
        def stand_up(self, now: int) -> None: ...


HOLDS_SCORES = 2  # a running match's HELLO has this, plus its rounds scored, for "wants a seat"
_HELLO_MS = 200
_LISTEN_MS = 600
_SPLIT_MS = 1500
_HEARD_MS = 2500


class Finder:
    def __init__(self, copy: Copy, post: Post, profile: Profile, roles: Roles, now: int) -> None:
        self._copy, self._post = copy, post
        self._profile, self._roles = profile, roles
        self.sender, self.receiver = Sender(post, now), Receiver()
        self.full = False  # whether the lobby that we last heard has no room
        self._edition = copy.edition  # of the match that the sender has
        self._lobby: Lobby | None = None  # that we referee
        self._curious = False  # we have heard a table that might have a seat for us
        self._went_on_in = -1  # the deal in which we were called to a table that went on with bots
        self._listening_since = now
        self._hello_at = self._split_at = self._match_heard_at = later(now, -_HEARD_MS)
        self._heard: dict[int, tuple[int, str | None]] = {}  # when, and a latecomer's name

    # What the screens tell

    def match_nearby(self, now: int) -> bool:
        return age(now, self._match_heard_at) < _HEARD_MS

    def went_on(self) -> bool:
        return self._went_on_in == self._copy.match.deal

    def elsewhere(self, serial: int, now: int) -> bool:
        """Whether this member is in another match."""
        return serial in self._lately(now) and self._heard[serial][1] is None

    def latecomers(self, now: int) -> list[str]:
        """The names of those who wait for our next match."""
        return sorted([name for _, name in self._lately(now).values() if name is not None])

    def _lately(self, now: int) -> dict[int, tuple[int, str | None]]:
        heard = self._heard
        self._heard = {each: heard[each] for each in heard if age(now, heard[each][0]) < _HEARD_MS}
        return self._heard

    # Asking

    def step(self, now: int) -> None:
        copy, roles = self._copy, self._roles
        match = copy.match
        # Each device listens for a different time, so that usually only one opens a lobby.
        listen_ms = _LISTEN_MS * (2 if self.match_nearby(now) else 1) + copy.serial % 300
        if match.identity or not roles.wants_seat:
            self._listening_since, self.full = now, False
        elif age(now, self._listening_since) > listen_ms:
            self.open_lobby(now)
        if self._lobby and (self._lobby.match is not copy.match or copy.match.phase != LOBBY):
            self._lobby = None
        if self._lobby:
            self._lobby.keep(now)
        finished = roles.past.finished
        if finished and match.phase > LOBBY and set(finished.members) <= set(match.members):
            roles.past.finished = None  # all are in the rematch, so none has missed the end
        in_lobby = match.phase == LOBBY and roles.guest and not roles.guest.behind
        due = (self._curious or in_lobby) and age(now, self._hello_at) >= _HELLO_MS
        if due and not self.receiver.busy(now):
            self._say_hello(copy.match, now)

    def ask(self) -> None:
        self._curious = True

    def open_lobby(self, now: int) -> None:
        from ligretto_core.between.lobby import Lobby

        self._lobby = Lobby(self._copy, self._profile)
        self._roles.stand_up(now)
        self._roles.host(self._lobby.match, now)

    def without_the_missing(self, now: int) -> Match:
        self._split_at = now
        return going_on.without_the_missing(self._copy, self._roles.past)

    def _say_hello(self, match: Match, now: int) -> None:
        self._curious, self._hello_at = False, now
        scores = min(HOLDS_SCORES + match.rounds_scored(), 255)
        packet = self._post.begin(wire.HELLO)
        packet.write(self._roles.wants_seat if match.phase == LOBBY else scores, 1)
        packet.write(self._roles.past.left[-1], 3)
        packet.write_bytes(pack_profile(self._profile))
        self._post.send(now)

    # Answering

    def take_hello(self, packet: wire.Packet, now: int) -> None:
        copy, roles = self._copy, self._roles
        match, serial = copy.match, packet.sender
        wants_seat, left = packet.read(1), packet.read(3)
        if not match.identity or left == match.identity:
            return
        if match.phase == LOBBY:
            lobby = self._lobby if self._lobby and self._lobby.match is match else None
            asks = wants_seat and packet.identity in (0, match.identity)
            if lobby and asks and lobby.welcome(serial, packet.rest(), now) and not packet.identity:
                self.offer(match, now)
            return
        outsider = serial not in match.members
        if outsider and roles.referee and self._may_return(packet, wants_seat, left):
            going_on.take_back(copy, roles.past, serial, now)
        if serial in match.members:
            # A referee calls a device back. So does an orphan, which needs it for an election.
            member = match.members.index(serial)
            answers = roles.referee or (roles.election and roles.election.speaks_to(member, now))
            if answers and not copy.peers[member].left:
                self.offer(match, now)
        elif wants_seat and not packet.flags & wire.RUNNING and len(self._lately(now)) < SEATS_MAX:
            self._heard[serial] = (now, unpack_profile(packet.rest()).name)

    def _may_return(self, hello: wire.Packet, wants_seat: int, left: int) -> bool:
        """Whether a bot has this device's seat, and we have every score that it has."""
        past = self._roles.past
        if hello.sender not in past.vacated:
            return False
        if hello.flags & wire.RUNNING:
            return 0 <= wants_seat - HOLDS_SCORES <= past.forebears.get(hello.identity, -1)
        # What it left may be another table that went on from our match, so it has to ask.
        return left not in past.forebears and bool(wants_seat or not left)

    def offer(self, match: Match, now: int) -> None:
        roles, flags = self._roles, 0
        if self._edition != self._copy.edition:
            self.sender, self._edition = Sender(self._post, now), self._copy.edition
        if match is self._copy.match:
            flags = wire.FROM_REFEREE if roles.referee else 0
            flags |= wire.WENT_ON if roles.past.forebears else 0
        self.sender.offer(match, flags, now)

    def sending(self) -> bool:
        return self.sender.busy() and self._edition == self._copy.edition

    def idle(self, now: int) -> bool:
        just_split = age(now, self._split_at) < _SPLIT_MS
        return not (self.sending() or self.receiver.busy(now) or just_split)

    # Listening

    def take_piece(self, packet: wire.Packet, now: int) -> Match | None:
        return self.receiver.take(packet, now) if packet.kind == wire.PIECE else None

    def catch_up(self, packet: wire.Packet, now: int) -> None:
        """Our referee's snapshot."""
        copy = self._copy
        new, old = self.take_piece(packet, now), copy.match
        if new and new.term == copy.promised and (new.term != old.term or new.count > old.count):
            if copy.serial in new.members:
                copy.replace(new, now)
            else:
                self._roles.stand_up(now)

    def take_stranger(self, packet: wire.Packet, now: int) -> None:
        """A packet of another match than ours, which may have a seat for us."""
        copy, past = self._copy, self._roles.past
        if packet.flags & wire.RUNNING:
            self._match_heard_at = now
        if packet.identity in past.left:
            missed_the_end = packet.kind == wire.STATUS and packet.read(1) & wire.ORPHAN
            if missed_the_end and past.finished and past.finished.identity == packet.identity:
                self.offer(past.finished, now)
        elif self._is_of_interest(packet, now):
            self._curious, found = True, self.take_piece(packet, now)
            if not found or copy.serial not in found.members:
                return
            if going_on.keeps_our_scores(copy.match, found, past):
                if copy.match.phase != LOBBY:
                    going_on.note_the_missing(copy, past, found.members)
                self._went_on_in = found.deal if packet.flags & wire.WENT_ON else -1
                self._roles.sit_down(found, now)

    def _is_of_interest(self, packet: wire.Packet, now: int) -> bool:
        copy, roles = self._copy, self._roles
        running, refereed = packet.flags & wire.RUNNING, packet.flags & wire.FROM_REFEREE
        fellow, lower = packet.sender in copy.match.members, packet.identity < copy.match.identity
        if packet.kind == wire.MOVES and not running:  # another lobby
            rematch = copy.wish and (roles.election or (fellow and roles.guest))
            if (copy.match.phase == LOBBY and lower) or (copy.match.phase == WON and rematch):
                roles.stand_up(now)
            self.full, self._listening_since = packet.flags & wire.FULL > 0, now
        if copy.match.phase == LOBBY:
            return bool(running or (roles.wants_seat and not copy.match.identity))
        if not (running and fellow):
            return False
        # Some of us have gone on, under a lower identity. Of two such tables, the lower stands.
        self._heard[packet.sender] = (now, None)
        if roles.election:
            return bool(lower or refereed)
        return lower and age(now, self._split_at) < _SPLIT_MS
