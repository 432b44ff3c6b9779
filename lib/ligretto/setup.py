"""Brings the app to life from its settings and saved choices, and opens its link."""

from __future__ import annotations

import os
from binascii import crc32

from ligretto import saved
from ligretto_core import snapshot
from ligretto_core.chance import Chance
from ligretto_core.link import Link
from ligretto_core.match import LEVELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.app import App
    from ligretto.kit import Kit

_BOT_FILE_LEVEL = LEVELS.index("hard") + 1  # its pace; the choices are the file's own


def serial_number(kit: Kit) -> int:
    return crc32(kit.serial) & 0xFFFFFF


def entropy() -> Callable[[int], bytes]:
    return os.urandom


def chance() -> Chance:
    return Chance(os.urandom(12))


def begin(app: App) -> None:
    settings, choices, table = app.settings, app.choices, app.table
    app.saved_match = saved.load(choices, app.kit.memory)
    if settings.seats:
        choices.bots = 0  # an unattended table seats only the bots that its settings name
    for name in ("name", "language", "link", "table", "band", "sound", "bots"):
        if getattr(settings, name) is not None:
            setattr(choices, name, getattr(settings, name))
    if settings.bot_level:
        choices.level = LEVELS.index(settings.bot_level) + 1
    app.cues.sound, app.cues.lights = choices.sound, choices.lights
    app.bots.wake_at = table.wake_at = table.finder.listening_since = app.now
    if settings.autoplay in LEVELS:
        app.bots.autoplay = LEVELS.index(settings.autoplay) + 1
    elif settings.autoplay:
        from ligretto.bot_file import load

        app.bots.autoplay, app.bots.own_choice = _BOT_FILE_LEVEL, load(settings.autoplay)
    open_link(app)
    table.finder.left = choices.left
    table.seats_wanted = settings.seats
    table.finder.wants_seat = settings.seats > 0
    _take_up_saved_match(app)


def open_link(app: App) -> None:
    """A link that won't open leaves a board that plays alone and says why."""
    choices, table = app.choices, app.table
    table.link.close()
    table.link = Link()
    table.name = choices.table
    openers = dict(app.kit.links)
    if not openers:
        return
    if choices.link not in openers:
        if choices.link and choices.link == app.settings.link:
            from ligretto.settings import SetupError

            raise SetupError(f"This kit has no {choices.link} link. It has: {', '.join(openers)}.")
        choices.link = app.kit.links[0][0]
    if needs_band(app):
        return
    try:
        table.link = openers[choices.link](choices.band if choices.link == "rfm69" else 0)
        table.link.tune(choices.table)
    except (OSError, RuntimeError, ValueError) as error:
        table.link.trouble = f"{choices.link}: {error}"


def needs_band(app: App) -> bool:
    return app.choices.link == "rfm69" and not app.choices.band


def _take_up_saved_match(app: App) -> None:
    try:
        match = snapshot.unpack(app.saved_match)
    except ValueError:
        return  # there is none
    app.scored_deal = match.deal
    app.table.restore(match, app.now)
