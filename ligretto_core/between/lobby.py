"""The referee's work in a lobby: who sits where."""

from __future__ import annotations

from ligretto_core.between.hello import pack_profile, unpack_profile
from ligretto_core.levels import PERSON
from ligretto_core.match import Match, Seat
from ligretto_core.profile import Profile
from ligretto_core.rules import SEATS_MAX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.protocol.copy import Copy


class Lobby:
    def __init__(self, copy: Copy, profile: Profile) -> None:
        """After a match, its options stand and seats are kept for everyone who is still here."""
        self._copy, self._profile = copy, profile
        self._profiles: dict[int, bytes] = {}
        over = copy.match
        # Of two lobbies the lower identity stands, so that latecomers join a rematch.
        least = 1 << 22 if over.identity else 1 << 23
        self.match = Match(least + int.from_bytes(copy.entropy(3), "little") % least)
        self.match.variant, self.match.limit = over.variant, over.limit
        here = [peer.serial for peer in copy.peers if peer.present and peer.serial != copy.serial]
        self._lay_seats([copy.serial] + here)

    def welcome(self, serial: int, profile: bytes, now: int) -> bool:
        """Seat a newcomer, or follow a guest's change of name or bots. False if we are full."""
        members = self.match.members
        unpack_profile(profile)
        if serial not in members and len(members) == SEATS_MAX:
            return False
        if self._profiles.get(serial) != profile:
            self._profiles[serial] = profile
            self._lay_seats(members + ([] if serial in members else [serial]))
            self._copy.publish(now)
        self._copy.peers[self.match.members.index(serial)].expect(now)
        return True

    def keep(self, now: int) -> None:
        """Free the seats of devices that have gone silent, and follow our own profile."""
        copy = self._copy
        staying = [peer.serial for peer in copy.peers if peer.present]
        changed = self._profiles[copy.serial] != pack_profile(self._profile)
        if changed or len(staying) < len(copy.peers):
            self._lay_seats(staying)
            copy.publish(now)

    def _lay_seats(self, members: list[int]) -> None:
        """People sit first, and bots fill what room is left."""
        match, known = self.match, self._profiles
        known[self._copy.serial] = pack_profile(self._profile)
        self._profiles = {serial: known[serial] for serial in members if serial in known}
        people: list[Seat] = []
        bots: list[Seat] = []
        for member, serial in enumerate(members):
            profile = unpack_profile(known[serial]) if serial in known else Profile()
            seat = Seat(member, PERSON, profile.name)
            seat.stack_size, seat.hints = profile.stack_size, profile.hints
            people.append(seat)
            bots += [Seat(member, profile.level) for _ in range(profile.bots)]
        match.members, match.seats, match.ready = members, (people + bots)[:SEATS_MAX], 0
