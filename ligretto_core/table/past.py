"""What a device remembers of earlier matches, and how one match goes on from another.

A table that goes on with bots becomes a new match. It remembers whose seats they took, so that it
can give those back.
"""

from __future__ import annotations

from ligretto_core.match import COUNTDOWN, JAMMED, LOBBY, PERSON, PLAYING, TERM_STEP, WON
from ligretto_core.opponents import STAND_IN_LEVEL
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.table.replica import Replica

_REMEMBERED = 8
_SPLIT_MS = 1500


class Past:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self.left = [0]  # the latest matches that we have finished with, and won't go back to
        self.forebears: dict[int, int] = {}  # matches that ours went on from: rounds scored by then
        self.vacated: dict[int, int] = {}  # by serial, the seats that bots took over in them
        self.finished: Match | None = None  # kept for a device that missed the end
        self._split_at: int | None = None  # when we ourselves last went on with bots

    def finish_with(self, match: Match) -> None:
        done = list(self.forebears) + [match.identity]
        self.left = ([each for each in self.left if each not in done] + done)[-_REMEMBERED:]
        self.finished = match if match.phase == WON else None
        self.forebears, self.vacated = {}, {}

    def forget_the_end(self) -> None:
        """Once all who were in the finished match are in ours, none has missed its end."""
        if self.finished and set(self.finished.members) <= set(self._replica.match.members):
            self.finished = None

    def note_the_missing(self, staying: list[int]) -> None:
        match = self._replica.match
        if len(self.forebears) == _REMEMBERED:
            del self.forebears[max(self.forebears)]
        self.forebears[match.identity] = match.rounds_scored()
        for member, peer in enumerate(self._replica.peers):
            if not (peer.left or peer.serial in staying):
                self.vacated[peer.serial] = match.seat_of(member)

    def without_the_missing(self, now: int) -> Match:
        """Our match as a new one, with a lower identity, of those who are here."""
        replica, match = self._replica, self._replica.match
        self._split_at = now
        here = [peer.serial for peer in replica.peers if peer.present]
        self.note_the_missing(here)
        for seat in match.seats:
            serial = match.members[seat.owner]
            if serial not in here:
                serial, seat.level = replica.serial, seat.level or STAND_IN_LEVEL
            seat.owner = here.index(serial)
        step = int.from_bytes(replica.entropy(2), "little")
        match.identity, match.members = (match.identity - 2 - step) % 0xFFFFFF + 1, here
        match.term = TERM_STEP + here.index(replica.serial)
        match.ready = match.away = 0
        _count_down_again(match)
        return match

    def just_split(self, now: int) -> bool:
        return self._split_at is not None and age(now, self._split_at) < _SPLIT_MS

    def take_back(self, serial: int, now: int) -> None:
        """As referee, give a device back the seat that a bot took over."""
        replica = self._replica
        match, seat = replica.match, replica.match.seats[self.vacated[serial]]
        others = [peer for peer in replica.peers if peer.present and peer.serial != replica.serial]
        # One at a time, or two sides might count the members so differently that each is enough.
        caught_up = all(peer.count >= replica.history.oldest for peer in others)
        if caught_up and match.phase != WON and seat.level != PERSON:
            seat.owner, seat.level = len(match.members), PERSON
            match.members = match.members + [serial]
            _count_down_again(match)
            replica.publish(now)
            replica.peers[-1].expect(now)

    def keeps_our_scores(self, found: Match) -> bool:
        ours = self._replica.match
        if ours.phase == LOBBY or found.round.data == ours.round.data:
            return True
        if found.rounds_scored() == ours.rounds_scored():
            return found.totals() == ours.totals()
        further_on = found.rounds_scored() > ours.rounds_scored()
        return further_on and ours.phase != WON and found.identity not in self.forebears


def _count_down_again(match: Match) -> None:
    if PLAYING <= match.phase <= JAMMED:
        match.enter(COUNTDOWN)
