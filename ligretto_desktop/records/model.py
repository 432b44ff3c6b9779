"""What a record holds."""

from dataclasses import dataclass, field

from ligretto_core.rules import STACK_SIZE
from ligretto_desktop.errors import UserError

FORMAT = 1
STACK_MIN = 3


class RecordError(UserError):
    """A record that can't be read."""


@dataclass(frozen=True)
class Handicap:
    stack: int = STACK_SIZE
    hints: bool = False


@dataclass
class RecordedRound:
    decks: list[bytes]  # one a seat, as Round.deal takes it
    moves: list[str] = field(default_factory=list)  # as spell_move writes them


@dataclass
class Record:
    variant: bool = False
    round_limit: int = 0  # 0 for none
    rounds: list[RecordedRound] = field(default_factory=list)
    handicaps: list[Handicap] = field(default_factory=list)  # one a seat, or empty
    names: list[str] = field(default_factory=list)  # one a seat, or empty

    @property
    def seats(self) -> int:
        return len(self.rounds[0].decks if self.rounds else self.names or self.handicaps)

    def handicap(self, seat: int) -> Handicap:
        return self.handicaps[seat] if self.handicaps else Handicap()
