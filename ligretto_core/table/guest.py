"""What a seated device does while it is not the referee: follow the moves, and report."""

from __future__ import annotations

from struct import pack_into

from ligretto_core import moves
from ligretto_core.match import JAMMED, LOBBY, PLAYING
from ligretto_core.table import packets
from ligretto_core.table.packets import CLAIMS_IN_A_PACKET, STOP, move_at, three_bytes, two_bytes
from ligretto_core.table.replica import SILENCE_MS
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match
    from ligretto_core.table.replica import Outbox, Replica

_STATUS_MS = 200
_RESEND_MS = 100
_SILENCE_IN_PLAY_MS = 900
_UNSURE_MS = 3000  # by then, nobody counts on what we said before a restart


class Guest:
    def __init__(self, replica: Replica, outbox: Outbox, now: int) -> None:
        self._replica, self._outbox = replica, outbox
        self.behind = self._has_clock = False
        self._referee_heard_at = self._reported_at = self._began_at = now
        self._reported_count = -1

    def take_moves(self, packet: packets.Packet, now: int) -> None:
        replica, data = self._replica, packet.data
        match, player = replica.match, replica.player
        newest, clock = three_bytes(data, packets.MOVES_COUNT), two_bytes(data, packets.MOVES_CLOCK)
        term, first = three_bytes(data, packets.MOVES_TERM), three_bytes(data, packets.MOVES_FIRST)
        if (
            term > packet.term
            or first + (packet.end - packets.MOVES_LIST) // packets.MOVE_BYTES > newest
        ):
            raise ValueError("moves from the future")
        if term == match.term and first <= match.count:
            new_at = packets.MOVES_LIST + packets.MOVE_BYTES * (match.count - first)
            for at in range(new_at, packet.end, packets.MOVE_BYTES):
                move = move_at(data, at)
                usurps = moves.kind(move) == moves.NEW_TERM and moves.value(move) > packet.term
                if usurps or not replica.apply(move, now):
                    raise ValueError("an impossible move")
        replica.promised = packet.term
        self._referee_heard_at = now
        up_to_date = match.term == packet.term and match.count >= newest
        if up_to_date and (match.phase == LOBBY or age(now, self._began_at) > _UNSURE_MS):
            replica.peers[replica.me].flags = 0  # no longer UNSURE
        if clock and up_to_date and match.count == newest and clock != player.cue_clock:
            player.set_cue(clock)
        if clock:
            self._has_clock = True
        was_behind, self.behind = self.behind, not (up_to_date and self._has_clock)
        if self.behind and not was_behind:
            player.touch(True)

    def take_snapshot(self, new: Match | None, now: int) -> bool:
        """Our referee's. False if it has no seat for us."""
        replica, old = self._replica, self._replica.match
        if new and new.term == replica.promised and (new.term != old.term or new.count > old.count):
            if replica.serial not in new.members:
                return False
            replica.replace(new, now)
        return True

    def take_question(self, packet: packets.Packet, now: int) -> None:
        replica = self._replica
        card, members = packet.read(1), packet.read(2)
        if card > STOP:
            raise ValueError("no such card")
        if not members >> replica.me & 1:
            return
        if card == STOP and self._reported_count != replica.match.count:
            self._report(0, now)  # the answer counts only if we have the latest card
        time = replica.player.answer(card, now)
        if time >= 0:
            self._outbox.begin(packets.ANSWER).write(card | time << 8, 3)
            self._outbox.send(now)
        else:  # we have missed the pile
            self.behind = True
            self._report(0, now)

    def referee_is_silent(self, now: int) -> bool:
        in_play = PLAYING <= self._replica.match.phase <= JAMMED
        return age(now, self._referee_heard_at) > (_SILENCE_IN_PLAY_MS if in_play else SILENCE_MS)

    def step(self, news: bool, flags: int, receiving: bool, now: int) -> None:
        """`flags` are an orphan's. While a snapshot comes in, being behind is no news."""
        eager = self._replica.player.pending.size or flags or (self.behind and not receiving)
        if news or age(now, self._reported_at) >= (_RESEND_MS if eager else _STATUS_MS):
            self._report(flags, now)

    def _report(self, flags: int, now: int) -> None:
        replica = self._replica
        match, pending = replica.match, replica.player.pending
        self._reported_at, self._reported_count = now, match.count
        flags |= replica.peers[replica.me].flags | packets.TAKES_CUES
        if self.behind:
            flags |= packets.BEHIND
        if replica.willing():
            flags |= packets.WILLING
            if replica.impatient:
                flags |= packets.IMPATIENT
        packet = self._outbox.begin(packets.STATUS)
        data, at = packet.data, packets.STATUS_CLAIMS
        pack_into("<BI", data, packets.STATUS_FLAGS, flags, match.term)
        pack_into("<I", data, packets.STATUS_COUNT, match.count)
        data[packets.STATUS_JUDGED] = match.judged[replica.me]
        for n in range(pending.size if pending.size < CLAIMS_IN_A_PACKET else CLAIMS_IN_A_PACKET):
            pack_into("<IHH", data, at, pending.moves[n], pending.reactions[n], pending.clocks[n])
            at += packets.CLAIM_BYTES
        packet.at = at
        self._outbox.send(now)
