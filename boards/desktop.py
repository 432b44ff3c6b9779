"""A computer, with the handheld in a window. `ligretto play` has more options."""

from __future__ import annotations

import signal
import sys
from typing import TYPE_CHECKING, cast

from ligretto.kit import Kit
from ligretto.settings import Settings, SetupError
from ligretto_desktop.classroom.sandbox.bot import load_for_the_game
from ligretto_desktop.errors import UserError
from ligretto_desktop.window.desk import Desk
from ligretto_desktop.window.handheld import Model

if TYPE_CHECKING:
    from ligretto.kit import KeySource


class _KeysThatTendTheWindow:
    """code.py owns the loop, so the window gets its turn when the game asks for a key."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._keys = desk.handhelds[0].keys

    def __getattr__(self, name: str) -> object:
        return getattr(self._keys, name)

    def poll(self, now: int) -> str | None:
        name = self._keys.poll(now)
        if name is None and not self._desk.tend():
            self._desk.close()
            sys.exit()
        return name


def build(settings: Settings) -> Kit:
    try:
        desk = Desk(Model.named(settings.board), unattended=settings.seats > 0)
    except UserError as error:
        raise SetupError(str(error)) from None
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C needs no traceback
    kit = desk.kit(0, settings)
    kit.load_bot = load_for_the_game
    kit.keys = cast("KeySource", _KeysThatTendTheWindow(desk))
    return kit
