"""What a device does while it is not the referee: follow the moves, and report."""

from __future__ import annotations

from ligretto_core import moves, wire
from ligretto_core.claims import CLAIMS_IN_A_PACKET, STOP
from ligretto_core.match import JAMMED, PLAYING
from ligretto_core.peers import SILENCE_MS
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table

_STATUS_MS = 200
_RESEND_MS = 100
_SILENCE_IN_PLAY_MS = 900


class Guest:
    def __init__(self, table: Table, now: int) -> None:
        self._table = table
        self.behind = self._has_clock = False
        self.referee_heard_at = self._reported_at = now
        self._reported_count = -1

    def take_moves(self, packet: wire.Packet, now: int) -> None:
        table = self._table
        match = table.match
        newest, clock = packet.read(3), packet.read(2)
        term, first = packet.read(3), packet.read(3)
        if term > packet.term or first + (packet.end - packet.at) // 4 > newest:
            raise ValueError("moves from the future")
        if term == match.term and first <= match.count:
            packet.at += 4 * (match.count - first)
            while packet.at < packet.end:
                move = packet.read(4)
                usurps = move & moves.KIND == moves.NEW_TERM and moves.value(move) > packet.term
                if usurps or not table.apply(move, now):
                    raise ValueError("an impossible move")
        table.follow(packet.term)
        self.referee_heard_at = now
        up_to_date = match.term == packet.term and match.count >= newest
        if clock and not packet.flags & wire.CUED:
            table.player.set_clock_now(clock, now)
        elif clock and up_to_date and match.count == newest and clock != table.player.cue_clock:
            table.player.set_cue(clock)
        self._has_clock |= clock > 0
        if up_to_date:
            table.peers[table.me].flags = 0  # sure again
        behind = not (up_to_date and self._has_clock)
        table.has_news |= behind and not self.behind
        self.behind = behind

    def take_piece(self, packet: wire.Packet, now: int) -> None:
        table = self._table
        new, old = table.take_piece(packet, now) if self.behind else None, table.match
        if new and new.term == table.promised and (new.term != old.term or new.count > old.count):
            from ligretto_core import seating

            if table.serial in new.members:
                seating.replace(table, new, now)
            else:
                seating.stand_up(table, now)

    def take_question(self, packet: wire.Packet, now: int) -> None:
        table = self._table
        card, members = packet.read(1), packet.read(2)
        if card > STOP:
            raise ValueError("no such card")
        if not members >> table.me & 1:
            return
        if card == STOP and self._reported_count != table.match.count:
            table.has_news = True  # the answer counts only if we have the latest card
            self.report(now)
        time = table.player.answer(card, now)
        if time >= 0:
            table.begin(wire.ANSWER, table.match).write(card | time << 8, 3)
            table.send(now)
        else:
            table.has_news = self.behind = True  # we have missed the pile

    def referee_is_silent(self, now: int) -> bool:
        in_play = PLAYING <= self._table.match.phase <= JAMMED
        return age(now, self.referee_heard_at) > (_SILENCE_IN_PLAY_MS if in_play else SILENCE_MS)

    def report(self, now: int) -> None:
        table = self._table
        match, pending = table.match, table.player.pending
        eager = pending.size or table.orphan or (self.behind and not table.receiving(now))
        quiet_ms = age(now, self._reported_at)
        if not table.has_news and quiet_ms < (_RESEND_MS if eager else _STATUS_MS):
            return
        table.has_news, self._reported_at = False, now
        self._reported_count = match.count
        flags = table.peers[table.me].flags | self.behind * wire.BEHIND | wire.TAKES_CUES
        if table.election:
            flags |= wire.ORPHAN | table.election.waiting(now) * wire.WAITING
        packet = table.begin(wire.STATUS, match)
        packet.write(flags | table.willing() * wire.WILLING, 1)
        packet.write(match.term, 3)
        packet.write(match.count, 3)
        packet.write(match.judged[table.me], 1)
        for at in range(min(pending.size, CLAIMS_IN_A_PACKET)):
            packet.write(pending.moves[at], 4)
            packet.write(pending.reactions[at], 2)
            packet.write(pending.clocks[at], 2)
        table.send(now)
