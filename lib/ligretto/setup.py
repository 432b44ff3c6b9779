"""Brings the app to life from its settings and saved choices, and opens its link."""

from __future__ import annotations

import os
from binascii import crc32

from ligretto import modules, saved
from ligretto.choices import Choices
from ligretto.font import LABELS
from ligretto.settings import LEVELS, SetupError
from ligretto_core.link import Link
from ligretto_core.match import SCORED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.app import App

_BOT_FILE_LEVEL = 4  # `hard`, for its pace; the choices are the file's own
# Loaded behind the title, in an order that makes each import a short one.
_TABLE = "rules match wire player inbox table bots"
# With these in memory before the link opens, a board that has lost its power is soon in its seat.
_IF_THERE_IS_ROOM = """
    ligretto_core.seating ligretto_core.strangers ligretto_core.transfer ligretto_core.snapshot
    ligretto_core.guest ligretto_core.dealer ligretto_core.races ligretto_core.election
    ligretto.pages.lobby ligretto.play.painter ligretto.play.screen
"""
_LINK_BYTES = 2200


def prepare(app: App, title_first: bool) -> None:
    settings = app.settings
    choices = app.choices = Choices()
    choices.overruled = {}
    app.saved_match = saved.load(choices, app.kit.memory)
    app.forgot = not (app.saved_match or choices.past or choices.name)
    if settings.seats:
        _overrule(choices, "bots", 0)  # an unattended table seats only those that its settings name
    for name in ("name", "language", "link", "table", "band", "sound", "bots"):
        if getattr(settings, name) is not None:
            _overrule(choices, name, getattr(settings, name))
    if settings.bot_level:
        _overrule(choices, "level", LEVELS.index(settings.bot_level) + 1)
    links = [name for name, _ in app.kit.links]
    if choices.link not in links:
        if settings.link:
            raise SetupError(f"This kit has no {settings.link} link. It has: {', '.join(links)}.")
        choices.link = links[0] if links else ""
    app.cues.sound, app.cues.lights = choices.sound, choices.lights
    if title_first:
        # Compiling breaks up a small heap, so a piece is kept whole for the link's buffer.
        app.reserve = bytearray(_LINK_BYTES)
        from ligretto.pages.menus import Menus

        app.menus = Menus(app)
        app.imports = ["ligretto_core." + name for name in _TABLE.split()]
        app.imports += (_IF_THERE_IS_ROOM + LABELS).split() * app.roomy
    else:
        _make_table(app)


def _overrule(choices: Choices, name: str, value: object) -> None:
    choices.overruled.setdefault(name, getattr(choices, name))
    setattr(choices, name, value)


def _make_table(app: App) -> None:
    from ligretto_core.bots import Bots
    from ligretto_core.chance import Chance
    from ligretto_core.table import Table

    serial, autoplay = crc32(app.kit.serial) & 0xFFFFFF, app.settings.autoplay
    app.table = Table(Link(), serial, app.choices, os.urandom, app.now)
    app.table.watchers.append(app.note)
    app.table.player.has_screen = True
    app.bots = Bots(app.table, Chance(os.urandom(12)), app.now)
    if autoplay in LEVELS:
        app.bots.autoplay = LEVELS.index(autoplay) + 1
    elif autoplay:
        from ligretto.bot_file import load

        app.bots.autoplay, app.bots.own_choice = _BOT_FILE_LEVEL, load(autoplay)


def begin(app: App) -> None:
    """Put the device on the air. Until now it has had no clock."""
    if not hasattr(app, "table"):
        _make_table(app)
    table = app.table
    app.ready, app.imports = True, []
    app.bots.wake_at = table.wake_at = table.finder.listening_since = app.now
    app.reserve = None
    modules.forget_constructors(
        app, app.settings, app.kit, app.kit.keys, app.canvas, app.cues, app.bots
    )
    open_link(app)
    table.finder.left = [app.choices.left]
    table.seats_wanted = app.settings.seats
    table.finder.wants_seat = app.settings.seats > 0 and not app.choices.needs_band()
    if app.saved_match or app.choices.past:
        _take_up_saved_match(app)


def open_link(app: App) -> None:
    """A link that won't open leaves a board that plays alone and says why."""
    choices, table = app.choices, app.table
    table.link.close()
    table.link = Link()
    table.name = choices.table
    openers = dict(app.kit.links)
    if not openers or app.choices.needs_band():
        return
    try:
        table.link = openers[choices.link](choices.band if choices.link == "rfm69" else 0)
        table.link.tune(choices.table)
    except (OSError, RuntimeError, ValueError) as error:
        table.link.trouble = f"{choices.link}: {error}"


def _take_up_saved_match(app: App) -> None:
    from ligretto_core import seating, snapshot

    try:
        match = snapshot.unpack(app.saved_match)
    except ValueError:
        match = None
    seating.restore(app.table, match, app.now, app.choices.past)
    app.kept = app.standing()
    if match and match.phase >= SCORED:
        app.scored_deal = match.deal
