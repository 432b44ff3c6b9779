"""What the pretend fingers do in each lesson."""

from bisect import bisect_right
from itertools import accumulate
from random import Random

from lessons.pretend.bench import Bench
from lessons.pretend.pico import Pico
from ligretto_desktop.errors import UserError

A, B = "GP15", "GP17"
# What the finger does, how long it stays down, and how long it then stays up.
PRESSES = (
    ("A press", 120, 400),
    ("A long press", 900, 400),
    ("A quick tap", 50, 70),
    ("And another", 50, 400),
    ("A last press", 150, 400),
)
_RACES = 8
_PATIENCE_MS = 10_000


def bouncing(hold_ms: float, chance: Random) -> list[float]:
    """The times at which the contacts close and open, in turn, during one press."""

    def chatter(start_ms: float) -> list[float]:
        gaps = [chance.uniform(0.5, 1.3) for _ in range(2 * chance.randint(1, 3))]
        return list(accumulate(gaps, initial=start_ms))

    return chatter(0) + chatter(hold_ms)


def button(bench: Bench) -> None:
    [pico] = bench.plug_in("Pico")
    print("The pin's voltage: - is high and _ is low, for half a millisecond each.")
    for what, hold_ms, rest_ms in PRESSES:
        edges = bouncing(hold_ms, bench.chance)
        print(f"{what:<13} {_trace(edges, 0)} ... {_trace(edges, hold_ms)}")
        pico.press(A, bench.now_ms, edges)
        bench.run(hold_ms + rest_ms)
    print(f"The finger pressed {len(PRESSES)} times.")


def _trace(edges: list[float], from_ms: float) -> str:
    return "".join("-_"[bisect_right(edges, from_ms + step / 2) % 2] for step in range(-3, 19))


def sending(bench: Bench) -> None:
    left, right = bench.plug_in("Left", "Right")
    for pico in (left, right):
        print(f"{pico.name} presses A.")
        pico.press(A, bench.now_ms)
        _run_until_quiet(bench, left, right)


def _run_until_quiet(bench: Bench, *picos: Pico) -> None:
    for _ in range(12):  # a program may never stop printing
        before = [pico.printed for pico in picos]
        bench.run(4000)
        if before == [pico.printed for pico in picos]:
            return


def racing(bench: Bench) -> None:
    referee, guest = picos = bench.plug_in("Left", "Right")
    print("Left is the referee, and Right is the guest.")
    for race in range(_RACES):
        quicker = bench.chance.randint(200, 300)
        times = [quicker, quicker + bench.chance.randint(20, 120)][:: 1 if race % 2 else -1]
        print(f"Race {race + 1}: {(guest, referee)[race % 2].name} has the quicker finger.")
        referee.lit_at_ms = guest.lit_at_ms = None
        referee.press(B, bench.now_ms)
        _react(bench, dict(zip(picos, times)))


def _react(bench: Bench, fingers: dict[Pico, int]) -> None:
    """Each finger presses A so long after its own light has come on."""

    def lit() -> list[tuple[Pico, float]]:
        return [(pico, pico.lit_at_ms) for pico in fingers if pico.lit_at_ms is not None]

    lights_ms = []
    while fingers:
        bench.run(_PATIENCE_MS, until=lit)
        if not lit():
            raise UserError(f"{next(iter(fingers)).name}'s light never came on.")
        for pico, at_ms in lit():
            pico.press(A, at_ms + fingers.pop(pico))
            lights_ms.append(at_ms)
    bench.run(600 + max(lights_ms) - min(lights_ms))  # the claim is as slow as the GO was


WITH_FINGERS = {"1": button, "3": sending, "5": racing, "6": sending}
