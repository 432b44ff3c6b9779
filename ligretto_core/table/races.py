"""The referee's judgement of claims: whoever was quicker wins, however slow their link.

A claim carries its player's reaction time. If a rival shows the same card, the referee asks that
device whether it could still beat that time, and waits for the answer. A play that nobody can
contest is granted at once. "Ligretto stop!" is a race against everyone, on the table's clock, so
a play is also contested while a rival's last card fits.
"""

from __future__ import annotations

from ligretto_core import moves
from ligretto_core.cards import DECK_SIZE, number
from ligretto_core.match import PLAYING
from ligretto_core.rules import ROW, WASTE
from ligretto_core.table import packets
from ligretto_core.table.packets import CLAIMS_IN_A_PACKET, STOP, move_at, two_bytes
from ligretto_core.table.player import Claims
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.rules import Round
    from ligretto_core.table.replica import Outbox, Replica

HOLD_MS = 700  # the longest that a silent rival can hold up a claim
_LONGEST_HOLD_MS = 2000  # and one that answers, but whose screen is far behind
_ASK_AGAIN_MS = 35
_ANSWER_MS = 10  # more for each who is asked, or the answers of twelve would swamp a ring


def _not_before(clock: int, other: int) -> bool:
    """Compare two readings of the table's 16-bit clock."""
    return (clock - other) & 0xFFFF < 0x8000


def could_stop(cards: Round, seat: int) -> bool:
    """Whether one move of this seat's could end the round now."""
    if cards.in_stack(seat) == 1:
        for place in range(WASTE):
            card = cards.top(seat, place)
            if cards.useful(seat, card, place >= ROW) and cards.would_stop(seat, place):
                return True
    return False


class Queue:
    """One device's claims at the referee, and what is known about the first of them."""

    def __init__(self, member: int, claims: Claims) -> None:
        self.member = member
        self.claims = claims
        self.held = False
        self.held_at = self.answered_at = self.ask_at = 0
        self.cue_count = 0  # the count after the latest play, when it was held
        self.card = -1  # the card that it races for, if any
        self.stops = False
        self.slower = 0  # a bit for each member who can't beat it to the pile
        self.later = 0  # and for each who has nothing to play before it stops the round

    def hear(self, member: int, card: int, time: int) -> None:
        """No claim from that member for this card will carry less than this time."""
        if not self.held or time < 0:
            return
        if card == STOP and _not_before(time, self.claims.clocks[0]):
            self.later |= 1 << member
        elif card == self.card and time >= self.claims.reactions[0]:
            self.slower |= 1 << member


class Races:
    def __init__(self, replica: Replica, outbox: Outbox) -> None:
        self._replica, self._outbox = replica, outbox
        self.holding = False
        self.by_arrival = False  # the lab's unfair rule: never wait for a rival
        self._cue_count = 0
        members = range(len(replica.peers))
        self._queues = [Queue(member, Claims(CLAIMS_IN_A_PACKET)) for member in members]
        self._queues[replica.me].claims = replica.player.pending

    def take_claims(self, member: int, packet: packets.Packet) -> None:
        """Claims are numbered, so one that is sent twice counts once."""
        claims, data = self._queues[member].claims, packet.data
        known = (
            self._replica.match.judged[member] - data[packets.STATUS_JUDGED] & 255
        ) + claims.size
        at = packets.STATUS_CLAIMS + packets.CLAIM_BYTES * known
        while at < packet.end and claims.size < CLAIMS_IN_A_PACKET:
            move = move_at(data, at)
            if not moves.is_claim(move) or moves.refused(move) or moves.member(move) != member:
                raise ValueError("not this device's claim")
            claims.add(move, two_bytes(data, at + 4), two_bytes(data, at + 6))
            at += packets.CLAIM_BYTES

    def take_answer(self, member: int, card: int, time: int, now: int) -> None:
        for queue in self._queues:
            if card == STOP or card == queue.card:
                queue.answered_at = now
            # A clock that hasn't had the latest card yet is about to be set back.
            if card != STOP or self._replica.peers[member].count >= queue.cue_count:
                queue.hear(member, card, time)

    def judge(self, now: int) -> None:
        """Grant or refuse every claim that need not wait."""
        replica = self._replica
        judged = True
        while judged:
            racing = self.holding
            judged = self.holding = False
            for queue in self._queues:
                claims = queue.claims
                if not claims.size:
                    continue
                move, clock = claims.moves[0], claims.clocks[0]
                if (racing or self._contested(move)) and self._must_wait(queue, move, now):
                    racing = self.holding = True
                    continue
                if not replica.apply(move, now):
                    replica.apply(move | moves.REFUSED, now)
                elif moves.kind(move) == moves.PLAY:
                    replica.player.set_cue(clock)
                    self._cue_count = replica.match.count
                if queue.member != replica.me:  # our own claims are dropped as the move is applied
                    claims.drop_first()
                queue.held = False
                if racing or claims.size:
                    judged = True

    def _contested(self, move: int) -> bool:
        """A quick look, which clears most moves: no one has a last card, or shows the same one."""
        if moves.kind(move) > moves.BUILD:
            return False
        cards = self._replica.match.round
        own, card = moves.seat(move), moves.card(move)
        for seat in range(cards.seats):
            if cards.in_stack(seat) == 1 or (seat != own and cards.shows(seat, card)):
                return True
        return False

    def _must_wait(self, queue: Queue, move: int, now: int) -> bool:
        if self.by_arrival or not self._possible(move):
            return False
        if not queue.held:
            self._hold(queue, move, now)
        if self._beaten(queue):
            return age(now, queue.held_at) < 2 * _LONGEST_HOLD_MS
        if age(now, queue.answered_at) >= HOLD_MS or age(now, queue.held_at) >= _LONGEST_HOLD_MS:
            return False
        rivals = self._rivals(queue, now)
        unheard = self._unheard(queue, now)
        if (rivals or unheard) and since(now, queue.ask_at) >= 0:
            asked = self._ask(queue.card, rivals, now) + self._ask(STOP, unheard, now)
            queue.ask_at = later(now, _ASK_AGAIN_MS + asked * _ANSWER_MS)
        return rivals > 0 or unheard > 0

    def _possible(self, move: int) -> bool:
        match, kind = self._replica.match, moves.kind(move)
        seat, place = moves.seat(move), moves.place(move)
        card = moves.card(move)
        if kind > moves.BUILD or match.phase != PLAYING or card >= DECK_SIZE:
            return False
        if seat >= len(match.seats) or place > WASTE or match.round.top(seat, place) != card:
            return False
        return kind == moves.BUILD or match.round.fits(card)

    def _hold(self, queue: Queue, move: int, now: int) -> None:
        card = moves.card(move)
        queue.held = True
        queue.held_at = queue.answered_at = now
        queue.ask_at, queue.cue_count = now, self._cue_count
        queue.slower = queue.later = 0
        queue.card = card if moves.kind(move) == moves.PLAY and number(card) > 1 else -1
        queue.stops = self._replica.match.round.would_stop(moves.seat(move), moves.place(move))

    def _beaten(self, queue: Queue) -> bool:
        """Whether quicker claims that we hold would take the piles, or stop the round first."""
        quicker = 0
        for other in self._queues:
            if not other.held or other is queue:
                continue
            same_pile = other.card == queue.card >= 0
            if same_pile and other.claims.reactions[0] < queue.claims.reactions[0]:
                quicker += 1
            earlier = not _not_before(other.claims.clocks[0], queue.claims.clocks[0])
            if other.stops and earlier and not self._one_pile_for(queue, other):
                return True
        return quicker > 0 and quicker >= self._replica.match.round.piles(queue.card - 1)

    def _one_pile_for(self, queue: Queue, other: Queue) -> bool:
        """If so, their reactions alone decide between them."""
        same = other.held and other.card == queue.card >= 0
        return same and self._replica.match.round.piles(queue.card - 1) == 1

    def _rivals(self, queue: Queue, now: int) -> int:
        """The members who might yet take the pile, if there aren't piles enough for them too."""
        if queue.card < 0:
            return 0
        replica = self._replica
        match = replica.match
        rivals = count = 0
        for seat in range(len(match.seats)):
            rival = match.driver(seat)
            if rival == queue.member or not replica.peers[rival].present:
                continue
            if not match.round.shows(seat, queue.card):
                continue
            other = self._queues[rival]
            if rival == replica.me:
                queue.hear(rival, queue.card, replica.player.answer(queue.card, now))
            elif other.held:
                queue.hear(rival, other.card, other.claims.reactions[0])
            if not queue.slower >> rival & 1:
                rivals |= 1 << rival
                count += 1
        return rivals if count >= match.round.piles(queue.card - 1) else 0

    def _unheard(self, queue: Queue, now: int) -> int:
        """Those whose earlier press may be on its way, where it or this claim stops the round."""
        replica = self._replica
        match, unheard = replica.match, 0
        for seat in range(len(match.seats)):
            if not (queue.stops or could_stop(match.round, seat)):
                continue
            rival = match.driver(seat)
            other = self._queues[rival]
            if other.claims.size:
                queue.hear(rival, STOP, other.claims.clocks[0])
            elif rival == replica.me:
                queue.hear(rival, STOP, replica.player.clock(now))
            if replica.peers[rival].present and not self._one_pile_for(queue, other):
                unheard |= 1 << rival
        return unheard & ~(queue.later | 1 << queue.member)

    def _ask(self, card: int, members: int, now: int) -> int:
        """Returns how many were asked."""
        members &= ~(1 << self._replica.me)
        if members:
            self._outbox.begin(packets.ASK | packets.FROM_REFEREE).write(card | members << 8, 3)
            self._outbox.send(now)
        asked = 0
        while members:
            asked, members = asked + 1, members & members - 1  # clears the lowest bit
        return asked
