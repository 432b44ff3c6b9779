"""What the tutorial and the speed test share: notes to read, and a rigged round to play."""

from __future__ import annotations

import os

from ligretto import keys
from ligretto.languages import wrap
from ligretto.menus.dimmer import Dimmer
from ligretto.play.screen import PlayScreen
from ligretto.scene import MENUS
from ligretto.screen import font
from ligretto.screen.canvas import BLUE, WHITE
from ligretto_core import cards, rules
from ligretto_core.levels import PERSON
from ligretto_core.link import Link
from ligretto_core.match import PLAYING, Match, Seat
from ligretto_core.table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld


class Session:
    """A scene whose `script` yields whenever it must wait."""

    def __init__(self, handheld: Handheld, now: int) -> None:
        self.handheld, self.now = handheld, now
        self.leads_to = 0
        self.say = handheld.translator()
        self.table = Table(Link(), 1, handheld.choices, os.urandom)
        self.screen: PlayScreen | None = None
        self.note: list[str] = []  # the lines that are being read, if any
        self.key = ""  # the press since the script last looked
        self.pressed_at = 0
        self.drawing = False
        self.listening = True  # whether presses reach the play screen
        self._dimmer = Dimmer(handheld.kit.display, now)
        self._script = self.script()

    def script(self) -> Iterator[None]:
        yield

    def allows(self, key: str) -> bool:
        return True

    def press(self, key: str, at: int) -> bool:
        self._dimmer.wake(self.now)
        self.key, self.pressed_at = key, at
        if self.screen and self.listening and key != keys.MENU and self.allows(key):
            self.screen.press(key, at)
        return False

    def draw(self, now: int) -> bool:
        self.now = now
        self._dimmer.step(now)
        if self.screen:
            self.table.bots.rest(now)  # the script moves the rival
            self.table.step(now)
            self.drawing = self.screen.draw(now)
        try:
            if self.key == keys.MENU:
                raise StopIteration
            next(self._script)
        except StopIteration:
            self.leads_to = MENUS
            return True
        self.key = ""
        return self.drawing

    def close(self) -> None:
        self._dimmer.wake(self.now)

    def read(self, text: str, footer: str = "") -> Iterator[None]:
        """Show a note until A is pressed, or B if the footer offers it."""
        canvas = self.handheld.canvas
        if self.screen:
            self.screen.close()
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
        self.table.roles.host(match, self.now)

    def play(self, advice: str) -> PlayScreen:
        self.note, self.drawing = [], True
        self.screen = PlayScreen(self.handheld, self.now, self.table)
        self.screen.advise(advice)
        return self.screen

    def _centre(self, text: str, y: int, colour: int) -> None:
        canvas = self.handheld.canvas
        canvas.write(text, (canvas.width - font.WIDTH * len(text)) // 2, y, colour)
