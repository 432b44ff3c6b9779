"""Races between whole handhelds. A reaction runs from a card's last pixel to the key."""

from functools import partial
from itertools import cycle
from math import inf
from typing import cast

from ligretto import keys
from ligretto.screen.round.screen import RoundScreen
from ligretto_core import cards, moves
from ligretto_core.match import PLAYING
from ligretto_core.table import packets
from ligretto_desktop.sim.fairness import DELAY_MS, Race, cards_claimed, reaction_ms
from ligretto_desktop.sim.media.faults import Faults
from ligretto_desktop.sim.people.board import A_KEY_FOR_EACH_CARD, Board
from ligretto_desktop.sim.simulation import Simulation
from ligretto_desktop.sim.stacking import stacked_round

KINDS = ("pile", "chain", "stop", "play_after_stop")
REFRESH_MS = (1, 90)
SLOW_PASS_MS = (40, 90)
_R1, _R2, _R3, _Y1, _G1 = map(cards.parse, ("R1", "R2", "R3", "Y1", "G1"))
_QUICKEST_MS = 150
_QUIET_MS = 600
_PATIENCE_MS = 8000


def _on_the_screen(board: Board, card: int) -> bool:
    """A description runs ahead of a slow screen, so here it is the painted cell that counts."""
    screen = board.app.screen
    return (
        isinstance(screen, RoundScreen) and not board.app.surface.fresh and screen.cells[card] > 0
    )


class Handhelds:
    """A table that is dealt stacked cards for race after race. Anyone may open the red pile."""

    def __init__(self, seed: int, loss: float, players: int = 4, link: str = "udp") -> None:
        self._simulation = simulation = Simulation(players, link, False, seed, Board)
        self._rng = simulation.rng
        self._boards = cast("list[Board]", simulation.devices)
        self._kinds = cycle(KINDS)
        self._races = 0
        self._cues: dict[tuple[Board, int], tuple[int, str]] = {}  # on seeing a card: wait, press
        self._landed: dict[tuple[Board, int], tuple[int, int]] = {}  # whose card it was, and when
        self._arrived: dict[tuple[Board, int, int], int] = {}  # by hearer, sender and card or PONG
        for board in self._boards:
            board.key_names, board.settings.seats = A_KEY_FOR_EACH_CARD, players
            board.on_refresh = partial(self._see, board)
            simulation.power_on(board.index)
            board.table.watch(partial(self._note, board))
            self._overhear(board)
        self._settle()
        self._boards = sorted(self._boards, key=lambda board: board.table.player.seat)
        simulation.medium.faults = Faults(loss, 0, 0, DELAY_MS[0], sum(DELAY_MS) / 2)

    def race(self) -> Race:
        kind, everyone = next(self._kinds), self._boards
        racers = self._rng.sample(everyone, 2) if kind == "play_after_stop" else everyone
        opener = self._rng.choice(everyone)
        stacks = dict.fromkeys(racers, "Y1 ." if kind == "stop" else "")
        if kind == "play_after_stop":
            stacks = {racers[0]: "Y1 .", racers[1]: "G1"}
        row = " / R2 R3 G1" if kind in ("pile", "chain") else ""
        self._deal(
            [("R1 " * (board is opener) + stacks.get(board, "") + row) for board in everyone]
        )

        reactions = {board: self._reaction() for board in racers}
        for board, reaction in reactions.items():
            if kind == "chain":
                self._cues[board, _R1] = (self._reaction(), keys.ROW0)
                self._cues[board, _R2] = (reaction, keys.ROW1)
            else:
                self._cues[board, _R1] = (reaction, keys.ROW0 if kind == "pile" else keys.STACK)
        self._press(opener, keys.STACK)

        referee = self._referee()
        order = sorted(everyone, key=lambda board: board is not referee)
        race = Race([reactions.get(board, inf) for board in order], kind)
        prize = {"pile": _R2, "chain": _R3}.get(kind, _Y1)
        if self._simulation.run(_PATIENCE_MS, lambda: (referee, prize) in self._landed):
            prize = _G1 if (referee, _G1) in self._landed else prize
            seat, granted_at = self._landed[referee, prize]
            arrivals = [
                min(self._arrived.get((referee, b.serial, c), inf) for c in (prize, _Y1, _G1))
                for b in order
            ]
            race.winner = order.index(everyone[seat])
            race.first_to_arrive = arrivals.index(min(arrivals))
            race.contested_wait_ms = granted_at - int(min(arrivals[race.winner], granted_at))
        self._races += 1  # so that nobody presses any more
        if kind == "pile":
            self._play_uncontested(race, referee, self._rng.choice(order[1:]))
        return race

    def _deal(self, layouts: list[str]) -> None:
        rng = self._rng
        slow = rng.choice([*self._boards, *[None] * len(self._boards)])
        for board in self._boards:
            board.refresh_ms = rng.randint(*REFRESH_MS)
            board.pass_ms = SLOW_PASS_MS if board is slow else (1, 1)
        self._cues.clear()
        self._simulation.run(_QUIET_MS)  # for the losers' claims to be refused
        referee = self._referee()
        referee.table.match.round.data[:] = stacked_round(layouts).data
        referee.table.match.enter(PLAYING)
        referee.table.publish(referee.clock(self._simulation.now))
        self._settle()
        self._simulation.run(_QUIET_MS + rng.randrange(100))
        self._settle()
        self._landed.clear()
        self._arrived.clear()

    def _play_uncontested(self, race: Race, referee: Board, guest: Board) -> None:
        simulation = self._simulation
        self._settle()
        pressed_at = simulation.now
        self._press(guest, keys.ROW2)
        if not simulation.run(_PATIENCE_MS, lambda: (guest, _G1) in self._landed):
            return
        arrived_at = self._arrived.get((referee, guest.serial, _G1))
        pinged_at, pong = simulation.now, (guest, referee.serial, -packets.PONG)
        guest.table.ping(guest.clock(pinged_at))
        if arrived_at and simulation.run(_QUIET_MS, lambda: pong in self._arrived):
            race.uncontested_wait_ms = self._landed[referee, _G1][1] - arrived_at
            race.uncontested_confirmed_ms = self._landed[guest, _G1][1] - pressed_at
            race.round_trip_ms = self._arrived[pong] - pinged_at

    def _reaction(self) -> int:
        return max(_QUICKEST_MS, round(reaction_ms(self._rng)))

    def _see(self, board: Board, at_ms: int) -> None:
        for card in (_R1, _R2):
            if (board, card) in self._cues and _on_the_screen(board, card):
                wait_ms, key = self._cues.pop((board, card))
                press = partial(self._react, board, card, key, self._races)
                self._simulation.after(at_ms + wait_ms - self._simulation.now, press)

    def _react(self, board: Board, cue: int, key: str, races: int) -> None:
        if races == self._races and _on_the_screen(board, cue):
            self._press(board, key)

    def _press(self, board: Board, key: str) -> None:
        now = self._simulation.now
        board.keys.press("thumb", key, board.clock(now))
        board.keys.release("thumb")
        self._simulation.wake(board.index)
        if board.table.is_referee:
            card = board.glance().cards.get(keys.CARD_KEYS.index(key), cards.NO_CARD)
            self._arrived[board, board.serial, card] = now

    def _note(self, board: Board, move: int) -> None:
        if move & (moves.KIND | moves.REFUSED) == moves.PLAY:
            whose_and_when = (moves.seat(move), self._simulation.now)
            self._landed.setdefault((board, moves.card(move)), whose_and_when)

    def _overhear(self, board: Board) -> None:
        receive_into = board.link.receive_into

        def listen(into: bytearray, now: int) -> int:
            size = receive_into(into, now)
            packet, sender = bytes(into[:size]), int.from_bytes(into[4:7], "little")
            pong = size and packet[3] & packets.KIND == packets.PONG
            for what in [-packets.PONG] if pong else cards_claimed(packet) if size else ():
                self._arrived.setdefault((board, sender, what), self._simulation.now)
            return size

        board.link.receive_into = listen  # type: ignore[method-assign, assignment]

    def _referee(self) -> Board:
        if not self._simulation.run(60_000, lambda: any(b.table.is_referee for b in self._boards)):
            raise RuntimeError("the handhelds found no referee")
        return next(board for board in self._boards if board.table.is_referee)

    def _settle(self) -> None:
        def level(board: Board) -> bool:
            table, app = board.table, board.app
            busy = table.unjudged or not board.app.settled
            free = isinstance(app.screen, RoundScreen) and not app.scene.describe().locked
            return free and table.player.can_act() and not busy

        def all_level() -> bool:
            counts = {(board.table.match.term, board.table.match.count) for board in self._boards}
            return len(counts) == 1 and all(map(level, self._boards))

        if not self._simulation.run(600_000, all_level):
            raise RuntimeError("the handhelds never got ready to race")
