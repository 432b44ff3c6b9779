"""The latest moves, kept so that a device that missed a few can catch up."""

from __future__ import annotations

from ligretto_core import moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match

LENGTH = 64


class History:
    """Holds the moves that lead from count `oldest` to the match's own, in at most two terms."""

    def __init__(self) -> None:
        self._moves = [0] * LENGTH
        self.oldest = 0
        self.term_began = 0  # the count after the latest NEW_TERM
        self._term = self._earlier_term = 0

    def restart(self, match: Match) -> None:
        self.oldest = self.term_began = match.count
        self._term = match.term

    def add(self, move: int, match: Match) -> None:
        """Note a move that the match has just taken."""
        self._moves[(match.count - 1) % LENGTH] = move
        if match.count - self.oldest > LENGTH:
            self.oldest = match.count - LENGTH
        if move & moves.KIND == moves.NEW_TERM:
            self.oldest = max(self.oldest, self.term_began)
            self.term_began = match.count
            self._earlier_term, self._term = self._term, match.term

    def after(self, count: int) -> int:
        return self._moves[count % LENGTH]

    def term_at(self, count: int) -> int:
        return self._term if count >= self.term_began else self._earlier_term
