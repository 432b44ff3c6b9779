"""Every change of a device's role.

    From       To         When                                              By
    any        guest      a lobby's snapshot has a seat for us              sit_down
    any        orphan     a save or a running match has a seat for us       sit_down
    any        referee    we open a lobby, or go on with bots               host
    any        unseated   the player leaves, or a lobby or match is over    stand_up
    guest      orphan     the referee is silent, has left or stepped down   lose_referee
    referee    orphan     too few are left, or there is a later term        lose_referee
    orphan     guest      a referee's moves arrive                          find_referee
    orphan     referee    we win the election                               hold_election

An orphan is a guest that also has an election. A part is imported where it is first needed, so
that a board holds only those that it is using.
"""

from __future__ import annotations

from ligretto_core.match import LOBBY, WON, Match
from ligretto_core.protocol.past import Past

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.between.election import Election
    from ligretto_core.between.finder import Finder
    from ligretto_core.guest.guest import Guest
    from ligretto_core.profile import Profile
    from ligretto_core.protocol.copy import Copy
    from ligretto_core.protocol.post import Post
    from ligretto_core.referee.referee import Referee

UNSEATED = 0
GUEST = 1
ORPHAN = 2
REFEREE = 3


class Roles:
    def __init__(self, copy: Copy, post: Post, profile: Profile) -> None:
        self._copy, self._post = copy, post
        self._profile = profile
        self.wants_seat = False
        self.past = Past([0], {}, {})
        self.guest: Guest | None = None
        self.election: Election | None = None
        self.referee: Referee | None = None
        self.finding: Finder | None = None  # `finder()` makes it when it is wanted

    def finder(self, now: int) -> Finder:
        if self.finding is None:
            from ligretto_core.between.finder import Finder

            self.finding = Finder(self._copy, self._post, self._profile, self, now)
        return self.finding

    def drop_finder(self, now: int) -> bool:
        """A round needs none. False while it is still at work."""
        if self.finding and self.finding.idle(now) and not self.election:
            self.finding = None
        return self.finding is None

    def seek(self, wants_seat: bool) -> None:
        self.wants_seat = wants_seat

    def recall(self, past: Past) -> None:
        self.past = past

    def sit_down(self, match: Match, now: int) -> None:
        self._copy.replace(match, now, True)
        self._copy.peers[self._copy.me].doubt(True)  # we may have forgotten part of it
        self.wants_seat, self.guest = True, None
        self._become(GUEST if match.phase == LOBBY else ORPHAN, now)

    def host(self, match: Match, now: int) -> None:
        __import__("ligretto_core.referee.referee")  # if memory runs out, nothing has changed yet
        self._copy.replace(match, now, True)
        for peer in self._copy.peers:
            peer.expect(now)
        self._become(REFEREE, now)

    def stand_up(self, now: int) -> None:
        if self._copy.match.phase != LOBBY:
            self.past.finish_with(self._copy.match)
        self._become(UNSEATED, now)
        self._copy.replace(Match(0), now, True)

    def lose_referee(self, now: int) -> None:
        if self._copy.match.phase == LOBBY:  # nothing is at stake yet
            self.stand_up(now)
        elif not self.election:
            self._become(ORPHAN, now)

    def find_referee(self, now: int) -> None:
        self._become(GUEST, now)

    def hold_election(self, election: Election, now: int) -> None:
        if election.won(now):
            self._become(REFEREE, now)
            election.open_term(now)
        elif self._copy.match.phase == WON:
            if election.all_have_gone_home(now):
                self.stand_up(now)
        elif election.someone_is_ahead(now):
            if election.waiting(now):
                self.finder(now).ask()  # it may have scores that we have missed
        elif election.going_on:
            self.host(self.finder(now).without_the_missing(now), now)

    def _become(self, role: int, now: int) -> None:
        copy, post = self._copy, self._post
        guest = self.guest
        self.guest = self.election = self.referee = None
        if role == REFEREE:
            from ligretto_core.referee.referee import Referee

            self.referee = Referee(copy, post, now)
        elif role != UNSEATED:
            from ligretto_core.guest.guest import Guest

            self.guest = guest or Guest(copy, post, now)
        if role == ORPHAN:
            from ligretto_core.between.election import Election

            self.election = Election(copy, now)
        copy.player.set_cut_off(role == ORPHAN)
