"""Changes between the play screen and the menus, and swaps their code in and out of memory."""

from __future__ import annotations

from ligretto import cues, modules
from ligretto.app import FRESH_STARTS
from ligretto.font import LABELS
from ligretto.languages import translator
from ligretto.stopwatch import Stopwatch
from ligretto_core.cards import DECK_SIZE
from ligretto_core.match import PLAYING, STOPPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.app import App

# Names are listed in one string each, since a board would keep separate short ones for ever.
_MENUS = "ligretto.pages.page ligretto.pages.sheet ligretto.pages.menus"
# What an object in use needs stays in memory even so.
_NOT_FOR_A_ROUND = """
    adafruit_display_text boards ligretto.art ligretto.dimmer ligretto.keeping ligretto.languages
    ligretto.names ligretto.pages ligretto.parts ligretto.play ligretto.practice ligretto.saved
    ligretto.scenes ligretto.setup ligretto.storage
    ligretto_core.election ligretto_core.lobby ligretto_core.seating ligretto_core.snapshot
    ligretto_core.packing ligretto_core.strangers ligretto_core.transfer
"""
_REFEREEING = "ligretto_core.dealer ligretto_core.races ligretto_core.referee"


def change(app: App) -> None:
    """Take a step towards the screen that the table's state calls for."""
    if app.in_round():
        _show_play(app)
    elif app.play:
        _end_play(app)
        return
    elif not app.menus:
        if app.imports or (app.ready and _calling_stop(app)):
            return
        app.canvas.clear()
        if app.practice:
            _start_practice(app)
        else:
            modules.forget("ligretto.play ligretto.practice")
            from ligretto.pages.menus import Menus

            app.menus = Menus(app)
    if app.ready:
        app.seen = app.table.changes
    elif not app.imports:
        from ligretto.setup import begin

        begin(app)


def _calling_stop(app: App) -> bool:
    """The call stays on the screen until there is a score, or the referee is lost."""
    calling = app.table.match.phase == STOPPED and not app.table.orphan
    if calling:
        app.seen = app.table.changes
    return calling


def _start_practice(app: App) -> None:
    modules.forget("adafruit_display_text ligretto.pages")
    name, app.practice = app.practice, ""
    app.menus = modules.load_class("ligretto.practice." + name)(app)


def _show_play(app: App) -> None:
    match = app.table.match
    if app.menus:
        app.menus.close()
    app.menus = app.play = None
    app.imports = []
    app.canvas.clear()
    modules.forget("adafruit_display_text ligretto.pages")
    if app.kept != app.standing() and match.rounds_scored():
        from ligretto.keeping import keep_match

        keep_match(app)
    from ligretto.play.screen import PlayScreen

    if app.deal != match.deal:
        app.stopwatch = Stopwatch(match.phase < PLAYING and not any(match.round.data[:DECK_SIZE]))
        app.deal, app.opening = match.deal, True
    app.play = PlayScreen(app, app.table, translator(app.choices.language))
    app.cluttered = True


def tidy(app: App) -> None:
    """Everyone has the deal, so let go of all that a round doesn't need."""
    table = app.table
    table.sender = table.receiver = None
    if app.play:
        modules.forget_constructors(app.play, app.play.layout, app.play.controls)
    other_role = "ligretto_core.guest" if table.referee else ""
    if table.guest and table.link.ring_size:  # a ring pauses, so there is no hurry to take over
        other_role = _REFEREEING
    modules.forget(_NOT_FOR_A_ROUND + other_role)
    app.cluttered, app.fresh_starts = False, FRESH_STARTS


def _end_play(app: App) -> None:
    match = app.table.match
    if app.play and app.table.seated and match.deal == app.deal:
        if app.play.draw(app.now):
            return  # the last card is shown before the call
        if match.phase >= STOPPED:
            from ligretto.play.stop import paint_stop

            app.cues.give(cues.STOP, app.now)
            paint_stop(app.canvas, match.round, translator(app.choices.language))
    app.play = None
    modules.forget("ligretto.play")
    app.imports = LABELS.split() * app.roomy + _MENUS.split()
    if match.phase >= STOPPED:
        app.imports.append("ligretto.pages.results")
