"""Turns a finger on the screen into the keys that would do the same."""

from __future__ import annotations

from ligretto import keys
from ligretto.screen import art, signs
from ligretto_core.places import WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ligretto.app import App

_SWIPE = 14  # pixels; a finger that moves less has tapped
_NEAR_MISS = 10  # so far above a card is still on it


def touch(app: App, x: int, y: int) -> list[str]:
    """A finger has come down. In a round that is the moment that counts."""
    scene: Any = app.scene
    screen = getattr(scene, "screen", scene)  # a practice has a play screen within it
    if not hasattr(screen, "layout"):
        return []
    layout, surface = screen.layout, app.handheld.surface
    width = surface.widths[art.FACES]
    above_the_hand = layout.notice_y <= y < layout.card_y and x >= layout.card_x[WASTE]
    if screen is not scene and not scene.listening:  # it waits for "go on", or for "yes" or "no"
        offers_b = keys.B in dict(scene.prompts)
        return [keys.B if above_the_hand and offers_b else keys.A]
    if y < layout.card_y - _NEAR_MISS:
        return [keys.B] * above_the_hand  # where the prompt says "flip"
    if x >= layout.card_x[WASTE] + width:
        return [keys.B]
    nearest = min(layout.places, key=lambda place: abs(layout.card_x[place] + width // 2 - x))
    return [keys.CARD_KEYS[nearest]]


def lift(app: App, x: int, y: int, risen: int) -> Iterator[str]:
    """A finger that came down on a page at (x, y) has left it, so much higher up."""
    scene: Any = app.scene
    if not getattr(scene, "pages", None):
        return
    page, sheet, surface = scene.pages[-1], scene.sheet, app.handheld.surface
    if abs(risen) >= _SWIPE:
        yield from scroll(app, risen > 0)
        return
    for row, (top, line) in enumerate(sheet.rows):
        if top <= y < top + line.height(surface):
            if line.choosable:
                yield from _choose(page, page.in_view.start + row, _key_for(app, line, x))
            return
    if y >= surface.height - surface.heights[art.KEYCAP] - 4 * surface.gap:
        yield from _prompt_at(app, sheet.footer, x)
    elif hasattr(page, "cell"):
        yield from _take_letter(page, x, y)


def scroll(app: App, down: bool) -> Iterator[str]:
    """By a screenful, and never round the end."""
    for page in getattr(app.scene, "pages", [])[-1:]:
        shown, lines = page.in_view, len(page.listing())
        for _ in range(lines):
            if down and page.at < shown.stop < lines:
                yield keys.DOWN
            elif not down and page.in_view.start and page.at > max(0, shown.start - len(shown)):
                yield keys.UP


def _key_for(app: App, line: Any, x: int) -> str:
    """A value stands between two arrows, and its left half turns it back."""
    surface = app.handheld.surface
    value = surface.measure(signs.LEFT + line.value + signs.RIGHT)
    middle = surface.width - 2 * surface.gap - surface.radius - surface.edge - value // 2
    return keys.LEFT if line.change and middle - value // 2 - _SWIPE <= x < middle else keys.A


def _choose(page: Any, line: int, key: str) -> Iterator[str]:
    for _ in range(abs(line - page.at)):
        if page.at != line:
            yield keys.DOWN if page.at < line else keys.UP
    if page.at == line:  # or else the page is still ignoring stray presses
        yield key


def _prompt_at(app: App, footer: Any, x: int) -> list[str]:
    """One or two prompts stand in the middle of the footer."""
    surface, legend = app.handheld.surface, app.handheld.kit.legend
    widths = [surface.measure(legend(key) + words, art.NOTE) for key, words in footer]
    on_the_first = footer and 2 * x < surface.width + widths[0] - sum(widths[1:])
    return [key for key, _ in (footer[:1] if on_the_first else footer[-1:]) if key]


def _take_letter(page: Any, x: int, y: int) -> Iterator[str]:
    from ligretto.pages import name

    column, row = (x - page._left) // page._width, (y - page._top) // page._height
    if 0 <= column < name._COLUMNS and 0 <= row < name._ROWS:
        cell = row * name._COLUMNS + column
        for _ in range(abs(cell - page.cell)):
            yield keys.RIGHT if page.cell < cell else keys.LEFT
        yield keys.A
