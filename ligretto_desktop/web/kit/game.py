"""What `code.py` is to a board. The worker calls one of these methods at a time."""

from __future__ import annotations

import json

import browser

from ligretto import scenes
from ligretto.app import App
from ligretto.kit import Kit
from ligretto.screen.palette import RGB
from ligretto.screen.plates import seat_colour
from ligretto.settings import Settings, SetupError
from ligretto_core.match import COUNTDOWN, SCORED
from ligretto_core.opponents import FILE_LEVEL, LEVELS
from ligretto_core.ticks import age
from ligretto_desktop.web.kit import parts, taps
from ligretto_desktop.web.kit.address import settings_in
from ligretto_desktop.web.kit.keypad import Keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto_desktop.web.kit.pupil import Pupil

_SAVES_APART_MS = 500


class Game:
    def __init__(self, start: str) -> None:
        given = json.loads(start)
        settings = settings_in(given["query"])
        self._pupil = _pupil_for(settings, given["bot"])
        self._keys, self._display = Keypad(given["keyboard"]), parts.Display()
        self._link = link = parts.WebLink()
        kit = Kit(
            self._display,
            self._keys,
            ((link.name, lambda _: link),),
            speaker=parts.Speaker(),
            lights=parts.Lights(),
            serial=bytes.fromhex(given["serial"]),
            memory=parts.Memory(bytes.fromhex(given["memory"])),
            legends=self._keys,  # type: ignore[arg-type]
            case=self._dress,
        )
        self._case = (RGB[seat_colour(0)], "")
        self._surface = parts.PageSurface(self._display)
        self._frames: list[parts.Sightings] = []  # of each frame that is on its way
        self._app = App(kit, settings, browser.ticks, self._surface)
        self._seat_the_pupil()
        self._saved_at = self._saved_count = 0
        self._fingers: dict[int, tuple[int, int, object]] = {}

    def step(self, now: int) -> bool:
        """One pass of the loop. True if another has work to do at once."""
        app = self._app
        app.step(now)
        if self._keys.waiting or self._link.inbox or not app.settled:
            return True
        self._save(now)
        return False

    def frame(self, path: str) -> str:
        """If there is a new frame, put its pixels in that file, and describe it in JSON."""
        handheld = self._app.handheld
        if self._surface.fresh or not (self._display.changed or self._surface.sightings):
            return ""
        self._display.store(path)
        self._frames.append(self._surface.take_sightings())
        seated = handheld.table.match.identity
        return json.dumps(
            {
                "words": self._words(),
                "typing": self._keys.typing,
                "playing": self._app.showing not in scenes.MENUS,
                "language": handheld.choices.language,
                "colour": self._case[0],
                "name": self._case[1] if seated else handheld.choices.name,
            }
        )

    def painted(self, at: int) -> None:
        """The oldest frame that was on its way reached the screen at that time."""
        for tell, card in self._frames.pop(0):
            tell(card, at)

    def hear(self, packet: str) -> None:
        self._link.arrive(bytes.fromhex(packet))

    def linked(self, up: bool) -> None:
        self._link.trouble = "" if up else "Link lost..."
        self._app.table.player.touch()

    def press(self, key: str, at: int) -> None:
        self._keys.press(key, at)
        self._keys.holding = key

    def release(self, key: str) -> None:
        if self._keys.holding == key:
            self._keys.holding = ""

    def touch(self, finger: int, x: int, y: int, at: int) -> None:
        self._fingers[finger] = (x, y, self._app.scene)
        taps.touch(self._app, x, y, at)

    def lift(self, finger: int, y: int, at: int) -> None:
        x, first_y, scene = self._fingers.pop(finger, (0, 0, None))
        if scene is self._app.scene:  # a finger that ended the tutorial chooses nothing more
            taps.lift(self._app, x, first_y, first_y - y, at)

    def scroll(self, down: bool, at: int) -> None:
        taps.scroll(self._app, down)

    def _seat_the_pupil(self) -> None:
        table, pupil = self._app.table, self._pupil
        if pupil:
            table.let_a_bot_play(
                FILE_LEVEL, lambda cards, seat: pupil.move(cards, seat, table.match.deal)
            )

    def _dress(self, seat: int, name: str) -> None:
        self._case = (RGB[seat_colour(seat)], name)

    def _save(self, now: int) -> None:
        """More often than a board dares to: a page may be reloaded at any moment."""
        handheld, match = self._app.handheld, self._app.table.match
        if handheld.unsaved:
            handheld.save()
        # With bots alone, no other device can give us the round back.
        alone = len(match.members) == 1 and COUNTDOWN <= match.phase < SCORED
        due = match.count != self._saved_count and age(now, self._saved_at) >= _SAVES_APART_MS
        if alone and due:
            self._saved_count, self._saved_at = match.count, now
            handheld.save_match()

    def _words(self) -> str:
        """For a screen reader: a page's heading, and the line that the cursor is on."""
        shown = self._app.scene.describe()
        if self._app.showing not in scenes.MENUS:
            lesson = getattr(shown, "lesson", None)
            return lesson.note if lesson else ""
        screen: Any = self._app.screen
        line = screen.listing.chosen()
        return f"{shown.heading}: {line.text} {line.value}" if line else shown.heading


def _pupil_for(settings: Settings, source: str) -> Pupil | None:
    """The editor's bot, if AUTOPLAY names it. The game itself then has no file to read."""
    if settings.autoplay is None or settings.autoplay in LEVELS:
        return None
    from ligretto_desktop.web.kit.pupil import FILE, Pupil

    if settings.autoplay.lower() != FILE:
        raise SetupError(f'LIGRETTO_AUTOPLAY can be a level, or "{FILE}" for the editor\'s bot.')
    settings.autoplay = None
    return Pupil(source)
