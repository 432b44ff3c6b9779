"""What a seated device does while it is not the referee: follow the moves, and report."""

from __future__ import annotations

from struct import pack_into

from ligretto_core import moves
from ligretto_core.match import JAMMED, PLAYING
from ligretto_core.protocol import wire
from ligretto_core.protocol.claims import CLAIMS_IN_A_PACKET, STOP
from ligretto_core.protocol.peers import SILENCE_MS
from ligretto_core.protocol.wire import move_at, three_bytes, two_bytes
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.protocol.copy import Copy
    from ligretto_core.protocol.post import Post

_STATUS_MS = 200
_RESEND_MS = 100
_SILENCE_IN_PLAY_MS = 900


class Guest:
    def __init__(self, copy: Copy, post: Post, now: int) -> None:
        self._copy, self._post = copy, post
        self.behind = self._has_clock = False
        self._referee_heard_at = self._reported_at = now
        self._reported_count = -1

    def take_moves(self, packet: wire.Packet, now: int) -> None:
        copy, data = self._copy, packet.data
        match, player = copy.match, copy.player
        newest, clock = three_bytes(data, wire.MOVES_COUNT), two_bytes(data, wire.MOVES_CLOCK)
        term, first = three_bytes(data, wire.MOVES_TERM), three_bytes(data, wire.MOVES_FIRST)
        if term > packet.term or first + (packet.end - wire.MOVES_LIST) // wire.MOVE_BYTES > newest:
            raise ValueError("moves from the future")
        if term == match.term and first <= match.count:
            new_at = wire.MOVES_LIST + wire.MOVE_BYTES * (match.count - first)
            for at in range(new_at, packet.end, wire.MOVE_BYTES):
                move = move_at(data, at)
                usurps = move & moves.KIND == moves.NEW_TERM and moves.value(move) > packet.term
                if usurps or not copy.apply(move, now):
                    raise ValueError("an impossible move")
        if copy.promised != packet.term:
            copy.promise(packet.term)
        self._referee_heard_at = now
        up_to_date = match.term == packet.term and match.count >= newest
        if up_to_date and copy.peers[copy.me].flags:
            copy.peers[copy.me].doubt(False)
        if clock and not packet.flags & wire.CUED:
            player.set_clock_now(clock, now)
        elif clock and up_to_date and match.count == newest and clock != player.cue_clock:
            player.set_cue(clock)
        self._has_clock |= clock > 0
        was_behind, self.behind = self.behind, not (up_to_date and self._has_clock)
        if self.behind and not was_behind:
            player.touch(True)

    def take_question(self, packet: wire.Packet, now: int) -> None:
        copy = self._copy
        card, members = packet.read(1), packet.read(2)
        if card > STOP:
            raise ValueError("no such card")
        if not members >> copy.me & 1:
            return
        if card == STOP and self._reported_count != copy.match.count:
            self._report(0, now)  # the answer counts only if we have the latest card
        time = copy.player.answer(card, now)
        if time >= 0:
            self._post.begin(wire.ANSWER).write(card | time << 8, 3)
            self._post.send(now)
        else:  # we have missed the pile
            self.behind = True
            self._report(0, now)

    def referee_is_silent(self, now: int) -> bool:
        in_play = PLAYING <= self._copy.match.phase <= JAMMED
        return age(now, self._referee_heard_at) > (_SILENCE_IN_PLAY_MS if in_play else SILENCE_MS)

    def step(self, news: bool, flags: int, receiving: bool, now: int) -> None:
        """`flags` are an orphan's. While a snapshot comes in, being behind is no news."""
        eager = self._copy.player.pending.size or flags or (self.behind and not receiving)
        if news or age(now, self._reported_at) >= (_RESEND_MS if eager else _STATUS_MS):
            self._report(flags, now)

    def _report(self, flags: int, now: int) -> None:
        copy = self._copy
        match, pending = copy.match, copy.player.pending
        self._reported_at, self._reported_count = now, match.count
        flags |= copy.peers[copy.me].flags | self.behind * wire.BEHIND | wire.TAKES_CUES
        flags |= copy.willing() * wire.WILLING
        packet = self._post.begin(wire.STATUS)
        data, at = packet.data, wire.STATUS_CLAIMS
        pack_into("<BI", data, wire.STATUS_FLAGS, flags, match.term)
        pack_into("<I", data, wire.STATUS_COUNT, match.count)
        data[wire.STATUS_JUDGED] = match.judged[copy.me]
        for n in range(pending.size if pending.size < CLAIMS_IN_A_PACKET else CLAIMS_IN_A_PACKET):
            pack_into("<IHH", data, at, pending.moves[n], pending.reactions[n], pending.clocks[n])
            at += wire.CLAIM_BYTES
        packet.at = at
        self._post.send(now)
