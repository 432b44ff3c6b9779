"""The real App on simulated hardware, where a pass of the loop and a refresh both take time."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

from ligretto import keys
from ligretto.files import saves
from ligretto.kit import Kit
from ligretto.screen.opening import FOLDER
from ligretto.screen.round.screen import RoundScreen
from ligretto.screen.surface import Surface
from ligretto.settings import Settings
from ligretto_core.link import Link
from ligretto_desktop.kits.fakes.nvm import Nvm, PowerCut
from ligretto_desktop.sim.people.handheld import Handheld
from ligretto_desktop.window.keypad import Keypad

NAMES = "Anna Ben Cleo Dan Eeva Finn Gus Hana Ivo Juno Kai Lumi Mo".split()  # noqa: SIM905
THREE_KEYS = (keys.RIGHT, keys.A, keys.B)
SEVEN_KEYS = (*THREE_KEYS, keys.LEFT, keys.UP, keys.DOWN, keys.MENU)
A_KEY_FOR_EACH_CARD = SEVEN_KEYS + keys.CARD_KEYS


class BlankSurface(Surface):
    """Keeps no pixels, which would take most of the simulator's time. The screens know theirs."""

    def __init__(self, tall: bool, refresh: Callable[[], None], quick: bool) -> None:
        art, height = ("large.16", 240) if tall else ("small.16", 64)
        super().__init__(FOLDER + art, 240 if tall else 128, height, 1)
        self._painted, self._refresh, self.quick = True, refresh, quick
        self._file.close()  # thousands of boards come and go
        self._file = BytesIO(_contents(art))  # type: ignore[assignment]

    def show(self) -> None:
        if self.fresh or self._painted:
            self.fresh = self._painted = False
            self._refresh()

    def _paint(self, *_: object) -> int:
        self._painted = True
        return 0

    def read(self, *_: object) -> bytes:  # type: ignore[override]
        return bytes(4)  # one stroke for a whole figure

    fill = put = repeat = write = _paint  # type: ignore[assignment]


@cache
def _contents(art: str) -> bytes:
    return Path(FOLDER + art).read_bytes()


class Board(Handheld):
    """Is its own display, since a blank surface asks nothing of one."""

    brightness = 1.0

    def __init__(self, index: int, serial: int, rng: Random, time_ms: Callable[[], int]) -> None:
        super().__init__(index, serial, rng, time_ms)
        self.name = NAMES[index]
        self.settings = Settings(name=self.name)
        self.key_names = rng.choice((THREE_KEYS, SEVEN_KEYS, A_KEY_FOR_EACH_CARD))
        self.tall = rng.random() < 0.5
        self.refresh_ms = rng.choice((1, 3, 10, 10, 25, 90))
        self.pass_ms = rng.choice(((1, 1), (1, 1), (1, 4), (2, 12)))  # the least and the most
        self.memory = Nvm(rng.choice(("rp2", "rp2", "samd", "esp32")))
        self.on_power_cut: Callable[[], None] = lambda: None
        self.keys: Keypad
        self._uid = serial.to_bytes(8, "big")
        self._busy_until = 0

    @property
    def saved(self) -> bytes:
        return saves.read(self.memory)[1]

    @saved.setter
    def saved(self, _: bytes) -> None:
        """Only the game writes to this board's memory."""

    def power_on(self, link: Link) -> None:
        self._busy_until = self.time_ms()
        super().power_on(link)

    def hold(self, key: str) -> None:
        self.keys.press("thumb", key, self.now)
        self.wake()

    def let_go(self) -> None:
        self.keys.release("thumb")
        self.wake()

    def tap(self, key: str) -> None:
        self.hold(key)
        self.let_go()

    def play_from(self, place: int) -> None:
        self.tap(keys.CARD_KEYS[place])

    def shows(self, card: int) -> bool:
        """A description runs ahead of a slow screen, so here it is the painted cell that counts."""
        screen = self.app.screen
        painted = not self.app.surface.fresh
        return isinstance(screen, RoundScreen) and painted and screen.cells[card] > 0

    def is_free_to_play(self) -> bool:
        app = self.app
        at_rest = super().is_free_to_play() and app.settled
        return at_rest and isinstance(app.screen, RoundScreen) and not app.scene.describe().locked

    def step(self, now_ms: int) -> None:
        least, most = self.pass_ms
        pass_ms = least if least == most else self.rng.randint(least, most)
        self._busy_until = now_ms + pass_ms // 2  # some of a pass's work comes before its drawing
        now = self.clock(now_ms)
        try:
            self.app.step(now)
        except PowerCut:
            self.on_power_cut()
        self.stalled_until = self._busy_until + pass_ms - pass_ms // 2
        if self.app.settled and self.keys.idle:
            self.due = now_ms + max(self.table.idle_ms(now), 1)
        else:
            self.due = now_ms

    def _build(self, link: Link) -> tuple[Kit, Surface]:
        self.keys, self.settings.band = Keypad(self.key_names), 868
        links = ((link.name, lambda _: link),)
        kit = Kit(self, self.keys, links, serial=self._uid, memory=self.memory)
        return kit, BlankSurface(self.tall, self._refresh, self.refresh_ms <= 3)

    def _clock(self) -> int:
        return self.clock(self._busy_until)

    def _refresh(self) -> None:
        self._busy_until += self.refresh_ms
        self.on_refresh(self._busy_until)
