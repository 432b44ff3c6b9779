"""Times this board from the inside, on the real play screen, so that owners can send figures."""

from __future__ import annotations

from ligretto import keys, modules
from ligretto.practice.session import Session
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FLIPS = 20
_IDLE_MS = 1000


class SpeedTest(Session):
    def script(self) -> Iterator[None]:
        say = self.say
        yield from self.deal("R1", 10, "R1")
        self.tell(say("One moment..."))
        while self.drawing:
            yield
        heap_used = modules.heap_used()
        yield
        began, passes = self.now, 0
        while age(self.now, began) < _IDLE_MS:
            passes += 1
            yield
        self.tell(say("Flip 20 times."), ((keys.B, say("flip")),))
        self.listening = True
        times: list[int] = []
        while len(times) < _FLIPS:
            yield
            if self.key == keys.B:
                pressed_at = self.pressed_at
                while self.drawing:
                    yield
                # `now` is read as a pass begins, so this pass knows when the refresh ended.
                times.append(age(self.now, pressed_at))
        times.sort()
        figures = (heap_used, _IDLE_MS * 1000 // passes, times[_FLIPS // 2], times[-2])
        line = (
            '{"event": "speed", "heap_used": %d, "pass_us": %d, "flip_ms": %d, "flip_p95_ms": %d}'
        )
        print(line % figures)
        yield from self.read(say("Heap %d B. Loop %d us.") % figures[:2])
        yield from self.read(say("Key to screen %d ms, when slow %d ms.") % figures[2:])
