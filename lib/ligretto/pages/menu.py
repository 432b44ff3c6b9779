"""What every page is, and the scene that holds the open ones, one on top of another."""

from __future__ import annotations

from ligretto import heap, signs
from ligretto_core.link import Link
from ligretto_core.match import LOBBY
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ligretto.handheld import Handheld
    from ligretto.scenes import Prompts

_TRIES_APART_MS = 2000  # some chips erase their flash at every save
_LULL_MS = 400 if heap.SMALL else 0  # a board's save would hold up a key that followed at once


class Line:
    """It can be chosen if it has an `action`, or a value to `change` by ±1."""

    kind = "line"
    ours = False  # whether it is about this player, and should stand out

    def __init__(
        self,
        text: str,
        value: object = "",
        action: Callable[[], object] | None = None,
        change: Callable[[int], object] | None = None,
        about: str = "",
    ) -> None:
        """`about` is in English, since only the line in hand needs it: see `Menu.explain`."""
        self.text = text
        self.value = str(value)
        self.action, self.change, self.about = action, change, about
        self.choosable = action is not None or change is not None


class Paragraph(Line):
    kind = "paragraph"


class Description:
    """All that a page shows. A new one is made whenever any of it may have changed."""

    def __init__(self, page: Page) -> None:
        self.number = page.number  # each page that is opened gets a higher one
        self.depth = len(page.menu.pages)  # 1 unless it lies on top of others
        self.heading, self.aside = page.heading()
        self.picture = page.picture()
        self.lines = page.lines()
        if self.lines and self.depth == 1:
            self.lines = page.save_trouble() + self.lines
        self.prompts = page.prompts()  # besides choosing a line
        self.first_line = page.first_line


class Page:
    deaf_ms = 500  # for how long it takes no action, if it opens by itself in a match
    ticks_ms = 0  # how often it changes by itself, if it does
    first_line = -1  # the line to offer first, if not the first that can be chosen

    def __init__(self, menu: Menu) -> None:
        self.menu, self.handheld = menu, menu.handheld
        self.table, self.choices = menu.handheld.table, menu.handheld.choices
        self.number, self.opened_at = menu.pages_opened, menu.now

    # What it shows

    def heading(self) -> tuple[str, str]:
        """In large letters, and in small ones beside them."""
        return ("", "")

    def picture(self) -> tuple[Any, ...]:
        """The name of a picture that stands in the heading's place, and what is in it."""
        return ()

    def lines(self) -> list[Line]:
        return []

    def prompts(self) -> Prompts:
        return (("back", self.say("back")),)

    # What happens to it. Each of the menu's actions but `choose` and `change` is passed on here.

    def opened(self) -> None:
        """It has come to the top."""

    def tick(self) -> None:
        """Called every `ticks_ms`."""

    def confirm(self) -> None:
        pass

    def back(self) -> None:
        self.menu.close_page()

    def pause(self) -> None:
        pass

    def enter(self, text: str) -> None:
        pass

    # For writing its lines

    def say(self, english: str) -> str:
        return self.handheld.say(english)

    def opens(self, page: type[Page]) -> Callable[[], None]:
        return lambda: self.menu.open_page(page)

    def on_or_off(self, on: bool) -> str:
        return self.say("on") if on else self.say("off")

    def switch(self, text: str, name: str, about: str) -> Line:
        """A line for one of the player's choices that is on or off."""
        on, choose = getattr(self.choices, name), self.handheld.choose
        return Line(text, self.on_or_off(on), None, lambda _: choose(name, not on), about)

    def unless_fixed(self, choice: str, line: Line) -> Line:
        """What the owner has set, a page only shows."""
        return Line(line.text, signs.LOCK + line.value) if self.choices.is_fixed(choice) else line

    def warning(self, text: str) -> list[Line]:
        return [Paragraph(signs.WARNING + text)] if text else []

    def save_trouble(self) -> list[Line]:
        if self.handheld.save_is_newer:
            return self.warning(self.say("Save too new. Update the game."))
        return self.warning(self.say("Not saved. Retrying") if self.handheld.save_failed else "")

    def link_trouble(self, otherwise: str = "") -> list[Line]:
        trouble = self.table.link.trouble
        return self.warning(self.say(trouble) if trouble else otherwise)

    def troubles(self) -> list[Line]:
        """All that may keep others from joining us."""
        return self.link_trouble() + self.warning(self.mismatch())

    def mismatch(self) -> str:
        if not self.table.other_version:
            return ""
        if self.table.other_rules:
            return self.say("A device here has other rules. Make both alike.")
        return self.say("A device here has another version. Update both.")


class Menu:
    """Each scene of pages is one of these, with its own `first_page`."""

    def __init__(self, handheld: Handheld, now: int) -> None:
        self.handheld, self.now = handheld, now
        self.leads_to = 0
        self.pages: list[Page] = []  # the last one is on the screen
        self.pages_opened = 0
        self.is_shown = False  # whether the latest description is all on the screen
        self._shown_at = now
        self._description: Description | None = None
        self._seen, self._ticked_at, self._tried_at = -1, now, later(now, -_TRIES_APART_MS)
        self.step(now)

    def first_page(self) -> type[Page]:
        """The lowest page: the one that suits the table's state."""
        return Page

    def step(self, now: int) -> None:
        table, self.now = self.handheld.table, now
        if self._seen != table.player.changes:
            self._seen = table.player.changes
            self.refresh()
        first = self.first_page()
        if not self.pages or type(self.pages[0]) is not first:
            self.pages = []
            self.open_page(first)
        page = self.pages[-1]
        if page.ticks_ms and age(now, self._ticked_at) >= page.ticks_ms:
            self._ticked_at = now
            page.tick()
            self.refresh()
        in_a_lull = self.is_shown and age(now, self._shown_at) >= _LULL_MS
        if in_a_lull and age(now, self._tried_at) >= _TRIES_APART_MS:
            self._catch_up_on_chores()

    def describe(self) -> Description:
        if self._description is None:
            self._description = Description(self.pages[-1])
        return self._description

    def is_outdated(self) -> bool:
        """Whether `describe` will make a new description."""
        return self._description is None

    def explain(self, line: Line) -> str:
        return self.handheld.say(line.about) if line.about else ""

    def caught_up(self) -> None:
        """The screen has caught up with the description."""
        self.is_shown, self._shown_at = True, self.now

    def close(self) -> None:
        pass

    # The player's actions

    def listens(self, at: int) -> bool:
        """A round ends in a flurry of presses, and none is meant for the page that follows."""
        first, phase = self.pages[0], self.handheld.table.match.phase
        return phase == LOBBY or since(at, first.opened_at) >= first.deaf_ms

    def choose(self, line: Line) -> None:
        if line.action:
            self._act(line.action)
        else:
            self.change(line, 1)

    def change(self, line: Line, step: int) -> None:
        if line.change:
            self._act(line.change, step)

    def confirm(self) -> None:
        """Go on, where there is no line to choose."""
        self._act(self.pages[-1].confirm)

    def back(self) -> None:
        self._act(self.pages[-1].back)

    def pause(self) -> None:
        self._act(self.pages[-1].pause)

    def enter(self, text: str) -> None:
        self._act(self.pages[-1].enter, text)

    # What a page may ask for

    def open_page(self, page: Callable[[Menu], Page]) -> None:
        self.pages_opened += 1
        self.pages.append(page(self))
        self.refresh()
        self.pages[-1].opened()

    def close_page(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop()
            self.refresh()

    def refresh(self) -> None:
        self._description, self.is_shown = None, False

    def make_way_for(self, scene: int) -> None:
        self.leads_to = scene

    def leave_the_table(self) -> None:
        self.handheld.table.leave(self.now)
        self.handheld.save_match()

    def _act(self, action: Callable[..., object], *details: object) -> None:
        if self.listens(self.now):
            action(*details)
            self.refresh()

    def _catch_up_on_chores(self) -> None:
        """Each stops the chip for a moment, so they wait for a menu, where nobody is racing."""
        handheld = self.handheld
        if handheld.unsaved:
            self._tried_at, failed = self.now, handheld.save_failed
            handheld.save()
            if handheld.save_failed != failed:
                self.refresh()
        table = handheld.table
        if type(table.link) is Link and table.link.trouble:  # one that has opened mends itself
            table.tune(handheld.chosen_link(), table.number)
            self._tried_at = self.now
            self.refresh()
