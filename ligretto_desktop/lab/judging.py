"""The unfair rule that the lab compares with the game's own."""

from ligretto_core.referee.races import Queue, Races
from ligretto_core.table.table import Table

ARRIVAL = "first to arrive"
REACTION = "quickest reaction"


class ArrivalOrder(Races):
    """Never waits for a rival, so the first claim to reach the referee takes the pile."""

    def _must_wait(self, queue: Queue, move: int, now: int) -> bool:
        return False


def impose(rule: str, table: Table) -> None:
    """Call this before each step: any handheld may become referee, with new Races, at any time."""
    referee, kind = table.roles.referee, ArrivalOrder if rule == ARRIVAL else Races
    if referee and type(referee.races) is not kind:
        referee.races = kind(table.copy, table.post)  # guests repeat the claims that it held
