"""What `code.py` is to a board. The worker calls one of these methods at a time."""

from __future__ import annotations

import json

import browser

from ligretto import modules
from ligretto.app import App
from ligretto.kit import Kit, Panel
from ligretto.menus.menus import Menus
from ligretto.screen import art
from ligretto.screen.palette import RGB
from ligretto.settings import Settings, SetupError
from ligretto_core.levels import FILE_LEVEL, LEVELS
from ligretto_core.match import COUNTDOWN, SCORED
from ligretto_core.ticks import age
from ligretto_desktop.web.kit import parts, taps
from ligretto_desktop.web.kit.address import settings_in
from ligretto_desktop.web.kit.keypad import Keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.protocol.player import Player
    from ligretto_desktop.web.kit.pupil import Pupil

_SAVES_APART_MS = 500


class Game:
    def __init__(self, start: str) -> None:
        given = json.loads(start)
        modules.ON_A_SMALL_HEAP = False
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
            panel=Panel(0, 0, 0),
            legends=self._keys,  # type: ignore[arg-type]
            case=self._dress,
        )
        self._drawn: list[tuple[Player, int]] = []  # piles that no frame has carried yet
        self._frames: list[list[tuple[Player, int]]] = []  # those of each frame that is on its way
        self._app = App(kit, settings, title_first=True, clock=browser.ticks)
        self._case = (RGB[art.PLAYERS], "")
        self._saved_at = self._saved_count = 0
        self._fingers: dict[int, tuple[int, int, object]] = {}

    def step(self, now: int) -> bool:
        """One pass of the loop. True if another has work to do at once."""
        app = self._app
        was_ready, was_fresh = app.handheld.ready, app.handheld.surface.fresh
        app.step(now)
        if app.handheld.ready and not was_ready:
            self._hold_piles_back()
            self._seat_the_pupil()
        if was_fresh and not app.handheld.surface.fresh:
            return False  # a new screen is shown before any more code is loaded
        if self._keys.waiting or self._link.inbox or not app.settled:
            return True
        self._save(now)
        return False

    def frame(self, path: str) -> str:
        """If there is a new frame, put its pixels in that file, and describe it in JSON."""
        handheld = self._app.handheld
        if handheld.surface.fresh or not (self._display.changed or self._drawn):
            return ""
        self._display.store(path)
        self._frames.append(self._drawn)
        self._drawn = []
        seated = handheld.ready and handheld.table.match.identity
        return json.dumps(
            {
                "words": self._words(),
                "typing": self._keys.typing,
                "playing": not isinstance(self._app.scene, Menus),
                "language": handheld.choices.language,
                "colour": self._case[0],
                "name": self._case[1] if seated else handheld.choices.name,
            }
        )

    def painted(self, at: int) -> None:
        """The oldest frame that was on its way reached the screen at that time."""
        for player, card in self._frames.pop(0):
            self._pile_shown(player, card, at)

    def hear(self, packet: str) -> None:
        self._link.arrive(bytes.fromhex(packet))

    def linked(self, up: bool) -> None:
        self._link.trouble = "" if up else "Link lost..."
        if self._app.handheld.ready:
            self._app.table.player.touch()

    def press(self, key: str, at: int) -> None:
        self._keys.press([key], at)
        self._keys.holding = key

    def release(self, key: str) -> None:
        if self._keys.holding == key:
            self._keys.holding = ""

    def touch(self, finger: int, x: int, y: int, at: int) -> None:
        self._fingers[finger] = (x, y, self._app.scene)
        self._keys.press(taps.touch(self._app, x, y), at)

    def lift(self, finger: int, y: int, at: int) -> None:
        x, first_y, scene = self._fingers.pop(finger, (0, 0, None))
        if scene is self._app.scene:  # a finger that ended the tutorial chooses nothing more
            self._keys.press(taps.lift(self._app, x, first_y, first_y - y), at)

    def scroll(self, down: bool, at: int) -> None:
        self._keys.press(taps.scroll(self._app, down), at)

    def _hold_piles_back(self) -> None:
        """A board's pixels are on its screen once they are sent, but ours wait for the page's
        next frame. So what the game says of a pile waits until that frame has been painted."""
        from ligretto_core.protocol.player import Player

        self._pile_shown = Player.pile_shown
        Player.pile_shown = lambda player, card, at: self._drawn.append((player, card))  # type: ignore

    def _seat_the_pupil(self) -> None:
        table, pupil = self._app.table, self._pupil
        if pupil:
            table.bots.play_our_seat(
                FILE_LEVEL, lambda cards, seat: pupil.move(cards, seat, table.match.deal)
            )

    def _dress(self, seat: int, name: str) -> None:
        self._case = (RGB[art.PLAYERS + seat % art.PLAYER_COLOURS], name)

    def _save(self, now: int) -> None:
        """More often than a board dares to: a page may be reloaded at any moment."""
        handheld, scene = self._app.handheld, self._app.scene
        match = handheld.table.match
        if isinstance(scene, Menus):
            scene.save_if_due(0)
        # With bots alone, no other device can give us the round back.
        alone = len(match.members) == 1 and COUNTDOWN <= match.phase < SCORED
        due = match.count != self._saved_count and age(now, self._saved_at) >= _SAVES_APART_MS
        if alone and due:
            from ligretto.storage.keeping import keep

            self._saved_count, self._saved_at = match.count, now
            keep(handheld.table, handheld.choices, handheld.kit.memory)

    def _words(self) -> str:
        """For a screen reader: a page's heading, and the line that the cursor is on."""
        scene = self._app.scene
        if not isinstance(scene, Menus):
            return " ".join(getattr(scene, "note", ()))
        sheet = scene.sheet
        lines = [line for row, (_, line) in enumerate(sheet.rows) if row == sheet.chosen]
        return ": ".join([sheet.heading[0]] + [f"{each.text} {each.value}" for each in lines])


def _pupil_for(settings: Settings, source: str) -> Pupil | None:
    """The editor's bot, if AUTOPLAY names it. The game itself then has no file to read."""
    if settings.autoplay is None or settings.autoplay in LEVELS:
        return None
    from ligretto_desktop.web.kit.pupil import FILE, Pupil

    if settings.autoplay.lower() != FILE:
        raise SetupError(f'LIGRETTO_AUTOPLAY can be a level, or "{FILE}" for the editor\'s bot.')
    settings.autoplay = None
    return Pupil(source)
