"""What the tutorial and the speed test share: notes to read, and a rigged round to play."""

from __future__ import annotations

import os

from ligretto import font, keys
from ligretto.canvas import BLUE, WHITE
from ligretto.dimmer import Dimmer
from ligretto.languages import translator, wrap
from ligretto.play.screen import PlayScreen
from ligretto_core import cards, rules, seating
from ligretto_core.link import Link
from ligretto_core.match import PERSON, PLAYING, Match, Seat
from ligretto_core.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.app import App


class Session:
    """Stands in for the menus. A subclass's `script` yields whenever it must wait."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.say = translator(app.choices.language)
        self.table = Table(Link(), 1, app.choices, os.urandom, app.now)
        self.screen: PlayScreen | None = None
        self.note: list[str] = []  # the lines that are being read, if any
        self.key = ""  # the press since the script last looked
        self.pressed_at = 0
        self.drawing = False
        self.listening = True  # whether presses reach the play screen
        self._dimmer = Dimmer(app.kit.display, app.now)
        self._script = self.script()

    def script(self) -> Iterator[None]:
        yield

    def allows(self, key: str) -> bool:
        return True

    def press(self, key: str, at: int) -> None:
        self._dimmer.wake(self.app.now)
        self.key, self.pressed_at = key, at
        if self.screen and self.listening and key != keys.MENU and self.allows(key):
            self.screen.press(key, at)

    def draw(self, now: int) -> bool:
        self._dimmer.step(now)
        if self.screen:
            self.table.step(now)
            self.drawing = self.screen.draw(now)
        try:
            if self.key == keys.MENU:
                raise StopIteration
            next(self._script)
        except StopIteration:
            self.app.menus, self.app.seen = None, -1
            return True
        self.key = ""
        return self.drawing

    def close(self) -> None:
        """A match has called this device back."""
        self._dimmer.wake(self.app.now)

    def read(self, text: str, footer: str = "") -> Iterator[None]:
        """Show a note until A is pressed, or B if the footer offers it."""
        canvas = self.app.canvas
        self.screen, self.drawing = None, False
        self.note = wrap(text, canvas.width // font.WIDTH)
        canvas.clear()
        top = (canvas.height - (len(self.note) + 1) * font.HEIGHT) // 2
        for row, line in enumerate(self.note):
            self._centre(line, top + row * font.HEIGHT, WHITE)
        self._centre(footer or self.say("A go on"), canvas.height - font.HEIGHT, BLUE)
        canvas.show()
        yield
        while self.key != keys.A and not (footer and self.key == keys.B):
            yield

    def deal(self, ours: str, stack_size: int, rivals: str, variant: bool = False) -> None:
        """Each deck names its first cards. The rest follow, the highest first."""
        match = Match(1)
        match.members, match.seats = [1], [Seat(0, PERSON), Seat(0, 1)]
        match.phase, match.variant, match.round = PLAYING, variant, rules.Round(2, variant)
        for seat, text in enumerate((ours, rivals)):
            deck = [cards.parse(word) for word in text.split()]
            rest = [card for card in range(cards.DECK_SIZE) if card not in deck]
            rest.sort(key=lambda card: -(card % 10 * 4 + card // 10))
            match.round.deal(seat, bytes(deck + rest), rules.STACK_SIZE if seat else stack_size)
        seating.host(self.table, match, self.app.now)

    def play(self, advice: str) -> PlayScreen:
        self.app.canvas.clear()
        self.note, self.drawing = [], True
        self.table.wake_at = self.app.now
        self.screen = PlayScreen(self.app, self.table, self.say)
        self.screen.advice = advice
        return self.screen

    def _centre(self, text: str, y: int, colour: int) -> None:
        canvas = self.app.canvas
        canvas.write(text, (canvas.width - font.WIDTH * len(text)) // 2, y, colour)
