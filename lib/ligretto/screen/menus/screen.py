"""Turns keys into a menu's actions, and has its description painted."""

from __future__ import annotations

from ligretto import heap, keys
from ligretto.screen.dimmer import Dimmer
from ligretto.screen.menus.listing import Listing
from ligretto.screen.menus.sheet import Picture, Sheet
from ligretto_core.cards import NO_CARD
from ligretto_core.match import LOBBY, SCORED
from ligretto_core.rules import WASTE
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ligretto.handheld import Handheld
    from ligretto.pages.menu import Description, Line, Menu
    from ligretto.screen.lettering import KeyPrompts
    from ligretto.screen.surface import Surface
    from ligretto_core.table import Table

_CLICK = (0, 1500, 8)
_FIRST_REPEAT_MS = 400
_REPEAT_MS = 120
_ROOM_FOR_A_SEAT = (50, 70)  # bytes of the cards, and of their snapshot or their copy
_ROOM_FOR_GARBAGE = 30_000
_SLICE_MS = 12
_STEPS = {keys.LEFT: -1, keys.RIGHT: 1, keys.UP: -1, keys.DOWN: 1}


def _keep_room_for_a_deal(table: Table) -> None:
    """Lines that come and go would cut a small heap into gaps that are too short for one."""
    try:
        for size in _ROOM_FOR_A_SEAT[len(table.spare) :]:
            table.spare.append(bytearray(size * (len(table.match.seats) + 1)))
    except MemoryError:
        pass  # the deal may still find what it needs


class MenuScreen:
    looks: dict[str, Any] = {}  # what makes each `Picture`, and each special kind of line's rows

    def __init__(self, handheld: Handheld, surface: Surface, menu: Menu, now: int) -> None:
        self._handheld, self._surface, self._menu = handheld, surface, menu
        # Left and right change a value, unless they are needed to move the cursor.
        self._sideways = keys.DOWN in handheld.kit.keys.names
        self.sheet = Sheet(surface)
        self._listings: list[Listing] = []  # one for each open page
        self._description: Description | None = None
        self.picture = Picture(handheld, surface, menu)
        self._strokes: Iterator[None] | None = None
        self._littered = False  # whether there is garbage worth collecting
        self._dimmer = Dimmer(handheld.kit.display, now)
        self._held, self._repeat_at, self._now = "", now, now
        for place in range(WASTE + 1):
            handheld.cues.light_key(place, NO_CARD)
        self._follow_the_menu()

    @property
    def listing(self) -> Listing:
        return self._listings[-1]

    def press(self, key: str, at: int) -> None:
        self._dimmer.wake(self._now)
        self._held, self._repeat_at = key if key in _STEPS else "", -1
        if self._menu.listens(at) and not (key == keys.A and self._handheld.has_just_chosen(at)):
            self._handheld.cues.give(_CLICK, at)
            if not self.picture.press(key):
                self._press_in_the_lines(key, at)
            self._strokes = self._paint()

    def draw(self, now: int) -> bool:
        self._now, surface = now, self._surface
        if self._held and self._strokes is None:
            self._repeat(now)
        self._follow_the_menu()
        if self._strokes is None:
            self._dimmer.step(now)
            if self._littered:  # now, or it would fall in the next key's answer
                self._littered = False
                heap.collect()
            return False
        for _ in self._strokes:
            self._littered = True
            if not surface.fresh:  # a fresh screen shows only when it is whole
                surface.show()
            if not surface.quick or age(self._handheld.clock(), now) >= _SLICE_MS:
                return True
        surface.show()
        self._strokes = None
        self._menu.caught_up()
        if heap.SMALL and heap.free() < _ROOM_FOR_GARBAGE:  # a page may tick, and paint nothing
            self._littered = True
        return False

    def close(self) -> None:
        self._dimmer.wake(self._now)
        self.picture.close()

    def _follow_the_menu(self) -> None:
        if self._menu.is_outdated() or self._menu.describe() is not self._description:
            # A small heap has no room for both old lines and new, and a painting holds the old.
            self._description = self._strokes = None
            if self._listings:
                self.listing.forget_rows()
            table = self._handheld.table
            if heap.SMALL and table.seeking and table.match.phase in (LOBBY, SCORED):
                _keep_room_for_a_deal(table)
            self._read()

    def _press_in_the_lines(self, key: str, at: int) -> None:
        menu, line = self._menu, self.listing.chosen()
        if line and line.change and self._sideways and key in (keys.LEFT, keys.RIGHT):
            menu.change(line, _STEPS[key])
        elif key in _STEPS:
            self.listing.move(_STEPS[key])
        elif key == keys.A:
            if not (line and line.change):  # a value may be stepped as fast as you like
                self._handheld.note_a_choice(at)
            if line:
                menu.choose(line)
            else:
                menu.confirm()
        elif key == keys.B:
            menu.back()
        elif key == keys.MENU:
            menu.pause()

    def _repeat(self, now: int) -> None:
        if getattr(self._handheld.kit.keys, "holding", "") != self._held:
            self._held = ""
        elif self._repeat_at < 0:  # from now: the release of a press that came late is late too
            self._repeat_at = later(now, _FIRST_REPEAT_MS)
        elif since(now, self._repeat_at) >= 0:
            self.press(self._held, now)
            self._repeat_at = later(now, _REPEAT_MS)

    def _read(self) -> None:
        description = self._description = self._menu.describe()
        listings = self._listings
        if not listings or listings[-1].number != description.number:
            self._dimmer.wake(self._now)
            self.picture.close()
            look = self.looks[description.picture[0]] if description.picture else Picture
            self.picture = look(self._handheld, self._surface, self._menu)
            self.sheet.turn_the_page()
            del listings[description.depth :]
            if len(listings) < description.depth or listings[-1].number != description.number:
                listings[description.depth - 1 :] = [Listing(description.number)]
        self.listing.read(description, self._surface, self.looks, self._sideways)
        self._strokes = self._paint()

    def _paint(self) -> Iterator[None]:
        description, line = self._menu.describe(), self.listing.chosen()
        yield from self.sheet.paint(description, self.picture, self.listing)
        about = self._menu.explain(line) if line else ""
        caption = self._handheld.kit.caption(keys.A)
        yield from self.sheet.paint_foot(about, caption, self._prompts(description, line))
        yield from self.picture.touch_up(description)

    def _prompts(self, description: Description, line: Line | None) -> KeyPrompts:
        """A page's prompt to choose is met by moving to a line, and then by A."""
        caption, prompts = self._handheld.kit.caption, []
        for action, words in self.picture.prompts(description):
            if not action:
                return [("", words)]
            if action != "choose":
                prompts.append((caption(keys.B if action == "back" else keys.A), words))
            elif not line:
                prompts.append((caption(keys.DOWN if self._sideways else keys.RIGHT), words))
        if line and caption(keys.A):  # with no keys, a tap on the line chooses it
            prompts.insert(0, (caption(keys.A), self._handheld.say("choose")))
        return prompts
