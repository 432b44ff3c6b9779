"""What the player has chosen and achieved. `storage` keeps it over a power cut."""

from __future__ import annotations

from ligretto_core.match import USUAL_LIMIT
from ligretto_core.profile import STACK_MIN, Profile

RUNGS = 10


class Choices(Profile):
    language = "en"
    link = ""
    table = 0
    band = 0  # megahertz; no band is legal everywhere, so there is no default
    sound = True
    lights = True
    variant = False
    limit = USUAL_LIMIT
    greeted = False  # whether we have asked for a name
    matches = 0
    wins = 0
    rung = 0  # how many of the ladder's bots are beaten
    climbing_in = 0  # the latest match that was started from the ladder
    climbed_in = 0  # the match that was won for the last of them

    def __init__(self) -> None:
        super().__init__()
        self.best_ms = [0] * 8  # the quickest stop with each size of stack, from the least
        self.overruled: dict[str, object] = {}  # the player's own, where a setting replaces them
        self.set_aside: dict[str, object] = {}  # and where something else is being tried out

    def needs_band(self) -> bool:
        return self.link == "rfm69" and not self.band

    def choose(self, name: str, value: object) -> None:
        self.set_aside.pop(name, None)
        setattr(self, name, value)

    def try_out(self, name: str, value: object) -> None:
        """Until `put_back`, and never saved."""
        self.set_aside.setdefault(name, getattr(self, name))
        setattr(self, name, value)

    def put_back(self) -> None:
        while self.set_aside:
            setattr(self, *self.set_aside.popitem())

    def best_with(self, stack_size: int) -> int:
        return self.best_ms[stack_size - STACK_MIN]

    def note_time(self, stack_size: int, ms: int) -> None:
        self.best_ms[stack_size - STACK_MIN] = min(self.best_with(stack_size) or ms, ms)
