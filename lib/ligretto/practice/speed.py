"""Times this board from the inside, on the real round's screen, so that owners can send figures."""

from __future__ import annotations

from ligretto import heap
from ligretto.practice.practice import Practice, dealt
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld

_FLIPS = 20
_IDLE_MS = 1000


class SpeedTest(Practice):
    def __init__(self, handheld: Handheld, now: int) -> None:
        super().__init__(handheld, dealt("R1", 10, "R1"), now)
        self._is_shown = False
        self._flipped_at: int | None = None
        self._times: list[int] = []

    def script(self) -> Iterator[None]:
        say, times = self.say, self._times
        self.tell(say("One moment..."))
        while not self._is_shown:
            yield
        heap_used = heap.used()
        yield
        began, passes = self.now, 0
        while age(self.now, began) < _IDLE_MS:
            passes += 1
            yield
        self.tell(say("Flip 20 times."), (("flip", say("flip")),))
        self.playing = True
        while len(times) < _FLIPS:
            yield
        times.sort()
        figures = (heap_used, _IDLE_MS * 1000 // passes, times[_FLIPS // 2], times[-2])
        line = (
            '{"event": "speed", "heap_used": %d, "pass_us": %d, "flip_ms": %d, "flip_p95_ms": %d}'
        )
        print(line % figures)
        yield from self.read(say("Heap %d B. Loop %d us.") % figures[:2])
        yield from self.read(say("Key to screen %d ms, when slow %d ms.") % figures[2:])

    def caught_up(self) -> None:
        self._is_shown = True
        if self._flipped_at is not None:
            self._times.append(age(self.handheld.clock(), self._flipped_at))
            self._flipped_at = None

    def _note_own_flip(self, at: int) -> None:
        self._flipped_at = at
        super()._note_own_flip(at)
