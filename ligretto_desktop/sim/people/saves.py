"""What a board had saved must come back when it is switched on."""

from ligretto_core.match import LOBBY, WON
from ligretto_desktop.sim.invariants import Violation
from ligretto_desktop.sim.people.board import Board


class Saves:
    def __init__(self) -> None:
        self._kept: dict[Board, dict[str, object]] = {}

    def note(self, board: Board) -> None:
        """The board is being switched off. One that was about to save is promised nothing."""
        if board.app.settled and not board.app.handheld.unsaved:
            self._kept[board] = _what_matters(board)

    def forgive(self, board: Board) -> None:
        """Its save was cut."""
        self._kept.pop(board, None)

    def check(self, board: Board) -> None:
        """The board has been switched on."""
        found = _what_matters(board)
        for what, kept in self._kept.pop(board, {}).items():
            if found.get(what) != kept:
                raise Violation(
                    f"{board.name}'s {what} was {kept}, and came back as {found.get(what)}"
                )


def _what_matters(board: Board) -> dict[str, object]:
    choices, match = board.app.handheld.choices, board.table.match
    kept: dict[str, object] = {"table": board.table.number, "rung": choices.rung}
    kept["count of wins"] = choices.wins
    if match.phase != LOBBY:
        kept["match"] = match.identity
        kept["rules"] = (match.variant, match.limit)
        kept["ladder"] = choices.on_the_ladder()
        kept["result"] = (match.rounds_scored(), match.winners() if match.phase == WON else [])
    return kept
