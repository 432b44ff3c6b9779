"""Turns a finger on the screen into the actions of the scene under it."""

from __future__ import annotations

from ligretto import keys, scenes
from ligretto.screen import art
from ligretto_core.rules import WASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.app import App

_SWIPE = 14  # pixels; a finger that moves less has tapped
_NEAR_MISS = 10  # so far above a card is still on it


def touch(app: App, x: int, y: int, at: int) -> None:
    """A finger has come down. In a round that is the moment that counts."""
    if app.showing in scenes.MENUS or app.showing == scenes.STOP:
        return
    scene: Any = app.scene
    screen: Any = app.screen
    screen = screen if app.showing == scenes.ROUND else screen.table
    shown, layout, width = scene.describe(), screen.layout, app.surface.widths[art.FACES]
    above_the_hand = layout.notice_y <= y < layout.card_y and x >= layout.card_x[WASTE]
    offered = dict(shown.lesson.prompts) if shown.lesson else {}
    if "back" in offered and above_the_hand:
        scene.back()
    elif "confirm" in offered:
        scene.confirm()
    elif y < layout.card_y - _NEAR_MISS:
        if above_the_hand:  # where the prompt says "flip"
            scene.flip(at)
    elif x >= layout.card_x[WASTE] + width:
        scene.flip(at)
    else:
        nearest = min(shown.places, key=lambda place: abs(layout.card_x[place] + width // 2 - x))
        screen.controls.play(nearest, at)


def lift(app: App, x: int, y: int, risen: int, at: int) -> None:
    """A finger that came down on a page at (x, y) has left it, so much higher up."""
    if app.showing not in scenes.MENUS:
        return
    screen: Any = app.screen
    if abs(risen) >= _SWIPE:
        screen.scroll(risen > 0)
    elif y >= screen.sheet.foot:
        _press_the_prompt(app, x, at)
    elif hasattr(screen.picture, "cell_at"):
        if (cell := screen.picture.cell_at(x, y)) >= 0:
            screen.picture.take(cell)
    else:
        for slot, (top, row) in enumerate(screen.sheet.rows):
            if top <= y < top + row.height:
                _choose(app, screen.listing.in_view.start + slot, x, at)


def scroll(app: App, down: bool) -> None:
    screen: Any = app.screen
    if app.showing in scenes.MENUS:
        screen.scroll(down)


def _choose(app: App, number: int, x: int, at: int) -> None:
    """A value stands between two arrows, and its left half turns it back."""
    menu: Any = app.scene
    screen: Any = app.screen
    surface, row = app.surface, screen.listing.rows[number]
    if not row.line.choosable:
        return
    screen.point_at(number)
    value = surface.measure(row.value)
    middle = surface.width - 2 * surface.gap - surface.radius - surface.edge - value // 2
    if row.line.change and middle - value // 2 - _SWIPE <= x < middle:
        menu.change(row.line, -1)
    else:
        screen.choose(at)


def _press_the_prompt(app: App, x: int, at: int) -> None:
    """One or two prompts stand in the middle of the foot, each with the picture of a key."""
    screen: Any = app.screen
    prompts, surface = screen.sheet.prompts, app.surface
    widths = [surface.measure(caption + words, art.NOTE) for caption, words in prompts]
    if prompts:
        caption, _ = prompts[0 if 2 * x < surface.width + widths[0] - sum(widths[1:]) else -1]
        for key in (keys.A, keys.B, keys.DOWN):
            if app.handheld.kit.caption(key) == caption:
                screen.press(key, at)
