"""Going on with bots in the seats of missing devices, and giving those seats back."""

from __future__ import annotations

from ligretto_core.levels import PERSON, STAND_IN_LEVEL
from ligretto_core.match import COUNTDOWN, JAMMED, LOBBY, PLAYING, TERM_STEP, WON
from ligretto_core.protocol.past import REMEMBERED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.protocol.copy import Copy
    from ligretto_core.protocol.past import Past


def note_the_missing(copy: Copy, past: Past, staying: list[int]) -> None:
    if len(past.forebears) == REMEMBERED:
        del past.forebears[max(past.forebears)]
    past.forebears[copy.match.identity] = copy.match.rounds_scored()
    for member, peer in enumerate(copy.peers):
        if not (peer.left or peer.serial in staying):
            past.vacated[peer.serial] = copy.match.seat_of(member)


def without_the_missing(copy: Copy, past: Past) -> Match:
    """Our match as a new one, with a lower identity, of those who are here."""
    match = copy.match
    here = [peer.serial for peer in copy.peers if peer.present]
    note_the_missing(copy, past, here)
    for seat in match.seats:
        serial = match.members[seat.owner]
        if serial not in here:
            serial, seat.level = copy.serial, seat.level or STAND_IN_LEVEL
        seat.owner = here.index(serial)
    step = int.from_bytes(copy.entropy(2), "little")
    match.identity, match.members = (match.identity - 2 - step) % 0xFFFFFF + 1, here
    match.term = TERM_STEP + here.index(copy.serial)
    match.ready = match.away = 0
    _count_down_again(match)
    return match


def take_back(copy: Copy, past: Past, serial: int, now: int) -> None:
    """As referee, give a device back the seat that a bot took over."""
    match, seat = copy.match, copy.match.seats[past.vacated[serial]]
    others = [peer for peer in copy.peers if peer.present and peer.serial != copy.serial]
    # One at a time, or two sides might count the members so differently that each is enough.
    caught_up = all(peer.count >= copy.history.oldest for peer in others)
    if caught_up and match.phase != WON and seat.level != PERSON:
        seat.owner, seat.level = len(match.members), PERSON
        match.members = match.members + [serial]
        _count_down_again(match)
        copy.publish(now)
        copy.peers[-1].expect(now)


def keeps_our_scores(ours: Match, found: Match, past: Past) -> bool:
    if ours.phase == LOBBY or found.round.data == ours.round.data:
        return True
    if found.rounds_scored() == ours.rounds_scored():
        return found.totals() == ours.totals()
    further_on = found.rounds_scored() > ours.rounds_scored()
    return further_on and ours.phase != WON and found.identity not in past.forebears


def _count_down_again(match: Match) -> None:
    if PLAYING <= match.phase <= JAMMED:
        match.enter(COUNTDOWN)
