"""Reads the settings, finds the kit and makes the app."""

from __future__ import annotations

import os
import sys

from ligretto import display as screen
from ligretto.kit import Kit
from ligretto.settings import Settings, SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.app import App

ON_A_BOARD = sys.implementation.name == "circuitpython"


def start(ticks_ms: Callable[[], int]) -> App:
    if ON_A_BOARD:
        import supervisor

        supervisor.runtime.autoreload = False  # or any write to the drive would end the round
    settings = _read_settings()
    kit = build_kit(settings)
    from ligretto.app import App  # only now, so that a mistake in the settings is shown sooner

    app = App(kit, settings, ticks_ms)
    while app.surface.fresh:
        app.step(ticks_ms())
    screen.light(kit.display, 1, only_if_dark=True)  # an LCD waits for a picture, to hide its noise
    return app


def build_kit(settings: Settings) -> Kit:
    name = "boards." + (_kit_name(settings.board) if ON_A_BOARD else "desktop")
    __import__(name)
    kit: Kit = sys.modules[name].build(settings)
    if kit.display is not screen.display or kit.panel != screen.panel:
        screen.keep(kit.display, kit.panel)
    return kit


def _read_settings() -> Settings:
    from ligretto.files.settings_file import load  # here, so that it needn't stay in memory

    if ON_A_BOARD:
        return load("/settings.toml")
    return load(sys.path[0] + "/settings.toml", os.environ)


def _kit_name(wanted: str | None) -> str:
    """The kit asked for, or else the first whose file names this board's id."""
    import board

    try:
        files = sorted(os.listdir("/boards"))
    except OSError:
        files = []
    names = [file[:-3] for file in files if file.endswith(".py") and file[0] not in "._"]
    if not names:
        raise SetupError("The boards folder has no kit. Run ligretto deploy again.")
    for name in names:
        if name.lower() == wanted:
            return name
    if wanted:
        from ligretto.files.settings_lines import choose

        return choose("LIGRETTO_BOARD", wanted, names)
    for name in names:
        with open(f"/boards/{name}.py", "rb") as file:
            if f'"{board.board_id}"'.encode() in file.read().replace(b"'", b'"'):
                return name
    raise SetupError(f"No kit here is for {board.board_id}. Set LIGRETTO_BOARD, or deploy again.")
