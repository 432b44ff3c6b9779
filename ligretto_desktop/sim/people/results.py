"""A win, a best time and a rung must be the player's own."""

from collections import defaultdict

from ligretto_core import moves
from ligretto_core.match import DEALT
from ligretto_desktop.sim.invariants import Violation
from ligretto_desktop.sim.people.board import Board
from ligretto_desktop.sim.simulation import Simulation

_LOOK_MS = 200


class OwnResults:
    def __init__(self, simulation: Simulation) -> None:
        self._counted: dict[Board, tuple[int, list[int]]] = {}  # wins and rungs, and best times
        self._woke_in: dict[Board, int] = {}  # the first deal whose cards it saw
        self._stood_in: dict[tuple[int, int], set[int]] = defaultdict(set)  # by deal and seat
        simulation.every(_LOOK_MS, self._look)

    def watch(self, board: Board) -> None:
        """The board has been switched on."""
        self._counted[board] = _counted_by(board)
        self._woke_in.pop(board, None)
        board.table.watch(lambda move: self._note(board, move))

    def _note(self, board: Board, move: int) -> None:
        match, seat = board.table.match, moves.seat(move)
        if board.table.is_referee or not board.table.player.cut_off:
            self._woke_in.setdefault(board, match.deal)
        if board.table.is_referee and match.phase == DEALT:  # the same deal may be begun again
            for each in range(len(match.seats)):
                self._stood_in.pop((match.deal, each), None)
        played = moves.kind(move) == moves.PLAY and not moves.refused(move)
        if played and match.away >> match.seats[seat].owner & 1:
            self._stood_in[match.deal, seat].add(moves.card(move))

    def _look(self) -> None:
        for board, (wins, times) in self._counted.items():
            if not board.on or _counted_by(board) == (wins, times):
                continue
            self._counted[board] = wins_now, times_now = _counted_by(board)
            match, seat = board.table.match, board.table.player.seat
            played_for_them = len(self._stood_in[match.deal, seat])
            if times_now != times and played_for_them:
                raise Violation(f"{board.name} got a best time that a stand-in had helped with")
            mostly = 2 * played_for_them > match.round.in_centre(seat)
            if wins_now != wins and mostly and self._woke_in.get(board) != match.deal:
                raise Violation(f"{board.name} got a win that a stand-in had played")


def _counted_by(board: Board) -> tuple[int, list[int]]:
    choices = board.app.handheld.choices
    return choices.wins + choices.rung, list(choices.best_ms)
