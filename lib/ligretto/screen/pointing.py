"""Turns a finger or a mouse on the screen into what the thing under it offers.

Only a kit that can be touched loads this. It imports no scene, so that each can still be freed.
"""

from __future__ import annotations

from ligretto import keys, scenes
from ligretto.screen import art
from ligretto.screen.long_press import HOLD_MS
from ligretto_core.rules import WASTE
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.kit import KeySource, Pointer

_SWIPE = 14  # pixels; a finger that moves less has tapped
_FLIP_CARDS = 2  # the hand is narrow, so the room above it flips too, for so many cards' widths
_NEAR_MISS = 10  # so far above a card is still on it
_KEY_FOR = {"back": keys.B, "choose": keys.RIGHT}  # and A for any other prompt


class Pointing:
    """It stands in for the kit's keys, and looks at the finger whenever those have no news."""

    def __init__(self, app: Any, source: KeySource, pointer: Pointer) -> None:
        self.names, self.pressed_at = source.names, 0
        self._app, self._source, self._pointer = app, source, pointer
        self._landed: tuple[int, int] | None = None
        self._landed_on = (0, 0)  # the scene and the page
        self._landed_at = self._y = 0
        self._may_pause = False

    def poll(self, now: int) -> str | None:
        key = self._source.poll(now)
        self.pressed_at = self._source.pressed_at
        if key is None:
            self._follow(self._pointer.finger(now), now)
        return key

    def _follow(self, finger: tuple[int, int] | None, now: int) -> None:
        """In a round the landing counts, since it is a race. On a page it may yet be a swipe."""
        app, landed = self._app, self._landed
        if finger:
            scale = app.handheld.kit.display.width // app.surface.width
            self._y = finger[1] // scale
            if not landed:
                self._land(finger[0] // scale, self._y, now)
            elif self._may_pause and age(now, self._landed_at) >= HOLD_MS:
                self._may_pause = False
                if self._landed_on == self._page():
                    app.screen.press(keys.MENU, now)
        elif landed:
            self._landed = None
            if app.showing in scenes.MENUS and self._landed_on == self._page():
                _lift_from_a_page(app, landed[0], landed[1], landed[1] - self._y, now)

    def _land(self, x: int, y: int, now: int) -> None:
        app = self._app
        self._landed, self._landed_at, self._landed_on = (x, y), now, self._page()
        self._may_pause = False
        if app.showing not in scenes.MENUS and app.showing != scenes.STOP:
            table = app.screen if app.showing == scenes.ROUND else app.screen.table
            self._may_pause = y < table.layout.notice_y and not _at_the_right(app, x)
            _touch_a_round(app, table, x, y, now)

    def _page(self) -> tuple[int, int]:
        app = self._app
        return (app.showing, app.scene.describe().number if app.showing in scenes.MENUS else 0)


def _touch_a_round(app: Any, table: Any, x: int, y: int, at: int) -> None:
    shown, layout, width = app.scene.describe(), table.layout, app.surface.widths[art.FACES]
    offered = dict(shown.lesson.prompts) if shown.lesson else {}
    on_the_last_prompt = layout.notice_y <= y < layout.card_y and x >= layout.card_x[WASTE]
    app.screen.press(keys.TOUCH, at)
    if "confirm" in offered:
        app.screen.press(keys.B if "back" in offered and on_the_last_prompt else keys.A, at)
    elif y < layout.card_y - _NEAR_MISS:
        if _at_the_right(app, x):
            app.scene.flip(at)
    elif x >= layout.card_x[WASTE] + width:
        app.scene.flip(at)
    else:
        nearest = min(shown.places, key=lambda place: abs(layout.card_x[place] + width // 2 - x))
        table.controls.play(nearest, at)


def _at_the_right(app: Any, x: int) -> bool:
    return bool(x >= app.surface.width - _FLIP_CARDS * app.surface.widths[art.FACES])


def _lift_from_a_page(app: Any, x: int, y: int, risen: int, at: int) -> None:
    screen = app.screen
    screen.press(keys.TOUCH, at)  # which has the page painted, once we have changed it
    if abs(risen) >= _SWIPE:
        _scroll(screen.listing, risen > 0)
    elif y >= screen.sheet.foot:
        _press_the_prompt(app, x, at)
    elif hasattr(screen.picture, "cell_at"):
        if screen.picture.cell_at(x, y) >= 0:
            screen.picture.take(screen.picture.cell_at(x, y))
    else:
        for index, (top, row) in zip(screen.listing.in_view, screen.sheet.rows):
            line = screen.listing.lines[index]
            is_current = row is screen.listing.rows[index]  # and not about to be painted over
            if top <= y < top + row.height and line.choosable and is_current:
                screen.listing.at = index
                turns_back = row.value != line.value and _on_the_left_arrow(app.surface, row, x)
                screen.press(keys.LEFT if turns_back else keys.A, at)


def _scroll(listing: Any, down: bool) -> None:
    """By a screenful, and never round the end."""
    if down and listing.in_view.stop < len(listing.rows):
        listing.at = listing.in_view.stop
    elif not down and listing.in_view.start:
        listing.at = max(0, listing.in_view.start - len(listing.in_view))


def _on_the_left_arrow(surface: Any, row: Any, x: int) -> bool:
    """A value that stands between two arrows is turned back by its left half."""
    value = surface.measure(row.value)
    middle = surface.width - 2 * surface.gap - surface.radius - surface.edge - value // 2
    return bool(middle - value // 2 - _SWIPE <= x < middle)


def _press_the_prompt(app: Any, x: int, at: int) -> None:
    """One or two prompts stand in the middle of the foot."""
    screen, surface = app.screen, app.surface
    prompts = screen.sheet.prompts
    if prompts:
        widths = [surface.measure(caption + words, art.NOTE) for caption, words in prompts]
        _, words = prompts[0 if 2 * x < surface.width + widths[0] - sum(widths[1:]) else -1]
        offered = {text: action for action, text in screen.picture.prompts(app.scene.describe())}
        if offered.get(words) != "":  # such words only inform
            screen.press(_KEY_FOR.get(offered.get(words, ""), keys.A), at)
