"""What the tutorial and the speed test share: a rigged round to play, and a voice over it."""

from __future__ import annotations

import os

from ligretto import keys
from ligretto.menus.dimmer import Dimmer
from ligretto.play.screen import PlayScreen
from ligretto.scene import MENUS
from ligretto.screen.plates import outline, plate
from ligretto.screen.wrapping import wrap
from ligretto.staging.words import prompt
from ligretto_core import cards, rules
from ligretto_core.levels import PERSON
from ligretto_core.link import Link
from ligretto_core.match import PLAYING, Match, Seat
from ligretto_core.table.table import Table
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.screen.prompts import Prompts


class Session:
    """A scene whose `script` yields whenever it must wait. It begins with `deal`."""

    screen: PlayScreen

    def __init__(self, handheld: Handheld, now: int) -> None:
        self.handheld, self.now = handheld, now
        self.leads_to = 0
        self.say = handheld.translator()
        self.table = Table(Link(), 1, handheld.choices, os.urandom)
        self.note: list[str] = []  # the lines in the bubble
        self.prompts: Prompts = ()
        self.key = ""  # the press since the script last looked
        self.pressed_at = 0
        self.drawing = True
        self.listening = False  # whether presses reach the play screen
        self._dimmer = Dimmer(handheld.kit.display, now)
        self._script = self.script()
        next(self._script)

    def script(self) -> Iterator[None]:
        yield

    def allows(self, key: str) -> bool:
        return True

    def press(self, key: str, at: int) -> None:
        self._dimmer.wake(self.now)
        self.key, self.pressed_at = key, at
        if self.listening and key != keys.MENU and self.allows(key):
            self.screen.press(key, at)

    def draw(self, now: int) -> bool:
        self.now = now
        self._dimmer.step(now)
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

    def deal(
        self, ours: str, stack_size: int, rivals: str, variant: bool = False
    ) -> Iterator[None]:
        """Each deck names its first cards. The rest follow, the highest first."""
        match = Match(1)
        match.members, match.seats = [1], [Seat(0, PERSON, self.handheld.choices.name), Seat(0, 1)]
        match.phase, match.variant, match.round = PLAYING, variant, rules.Round(2, variant)
        for seat, text in enumerate((ours, rivals)):
            deck = [cards.parse(word) for word in text.split()]
            rest = [card for card in range(cards.DECK_SIZE) if card not in deck]
            rest.sort(key=lambda card: -(card % 10 * 4 + card // 10))
            match.round.deal(seat, bytes(deck + rest), rules.STACK_SIZE if seat else stack_size)
        if self.note:
            self.screen.close()
        self.table.roles.host(match, self.now)
        self.screen, self.drawing = PlayScreen(self.handheld, self.now, self.table), True
        while self.drawing:
            yield

    def advise(self, prompts: Prompts, places: tuple[int, ...]) -> None:
        self.prompts, self.drawing = prompts, True
        dimmed = ~sum([1 << place for place in places]) if places else 0
        self.screen.advise(prompt(self.handheld, self.screen.layout, prompts), dimmed)

    def tell(self, text: str, prompts: Prompts = (), places: tuple[int, ...] = ()) -> None:
        """In a bubble over the green and blue lanes, which no rigged round uses."""
        surface, layout = self.handheld.surface, self.screen.layout
        self.advise(prompts, places)
        gap, letter = surface.gap, surface.text_height
        top, height = layout.lanes_y + 2 * layout.lane_pitch, 2 * layout.lane_pitch - gap
        self.note = wrap(text, surface.width - 2 * (gap + surface.radius + 1), surface.measure)
        plate(surface, gap, top, surface.width - 2 * gap, height)
        y = top + (height - len(self.note) * letter) // 2
        for row, line in enumerate(self.note):
            surface.write(line, (surface.width - surface.measure(line)) // 2, y + row * letter)
        if y > top:
            outline(surface, gap, top, surface.width - 2 * gap, height)
        surface.show()

    def read(
        self, text: str, places: tuple[int, ...] = (), prompts: Prompts = ()
    ) -> Iterator[None]:
        """Until A is pressed, or B if the prompts offer it."""
        self.listening = False
        self.tell(text, prompts or ((keys.A, self.say("go on")),), places)
        yield
        while self.key != keys.A and not (prompts and self.key == keys.B):
            yield

    def wait(self, ms: int) -> Iterator[None]:
        began = self.now
        while age(self.now, began) < ms:
            yield
