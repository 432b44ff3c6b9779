"""Says why the game has stopped. It needs no library, since a missing one may be the cause."""

from __future__ import annotations

import gc
import sys
import time
import traceback

from ligretto.screen import display as screen
from ligretto.settings import Settings, SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEPLOY = "Run ligretto deploy again."
_KITS = "boards/"
_NO_FONT = "This CircuitPython has no font (terminalio). Install the English (US) build."


def report(error: Exception, display: Any = None) -> None:
    """Show the cause until the board is reset or a file is saved. On a computer, exit."""
    gc.collect()
    on_a_board = sys.implementation.name == "circuitpython"
    if on_a_board or not isinstance(error, SetupError):
        traceback.print_exception(error)
    cause = explain(error)
    if not on_a_board:
        sys.exit(cause)
    print(cause)
    import supervisor

    supervisor.runtime.autoreload = True  # saving the mended file starts the game again
    display = display or supervisor.runtime.display
    if display is None and not _places(error, _KITS):
        display = _wake_a_screen(cause)
    if display is None or cause == _NO_FONT:
        return  # CircuitPython takes over, and shows its console on any screen that there is
    draw(display, cause)
    while True:
        time.sleep(1)


def explain(error: Exception) -> str:
    text = str(error)
    if isinstance(error, SetupError):
        return text
    if isinstance(error, MemoryError):
        return "Out of memory. Switch off and on, or deploy with --mpy-cross."
    if isinstance(error, ImportError):
        if "terminalio" in text or "fontio" in text:
            return _NO_FONT
        return f"A library is missing: {text}. {_DEPLOY}"
    if isinstance(error, ValueError) and "mpy" in text:
        return "A .mpy file is for another Python. Install the 10.x libraries, or deploy again."
    if "SDA or SCL" in text:
        return "The screen doesn't answer. Check its SDA, SCL, 3V3 and GND wires."
    name, in_the_kit = type(error).__name__, _places(error, _KITS)
    if in_the_kit:
        twice = text.endswith(" in use") or "duplicate pins" in text
        return f"{'A pin is used twice' if twice else name}: {text}. Mend {in_the_kit[-1]}."
    place = "".join(f" ({place})" for place in _places(error)[-1:])
    return f"{name}: {text}{place}. Switch off and on."


def draw(display: Any, cause: str) -> None:
    import displayio
    import terminalio

    font = terminalio.FONT
    width, height = font.get_bounding_box()[:2]
    for scale in (2, 1):  # large letters, if they fit
        columns, rows = display.width // (width * scale), display.height // (height * scale)
        lines = wrap(cause, columns)
        if len(lines) < rows and columns >= 20:
            break
    if len(lines) < rows:
        lines.insert(0, "LIGRETTO STOPPED")
    palette = displayio.Palette(2)
    palette[0], palette[1] = 0x000000, 0xFFFFFF
    grid = displayio.TileGrid(
        font.bitmap,
        pixel_shader=palette,
        width=columns,
        height=rows,
        tile_width=width,
        tile_height=height,
        default_tile=font.get_glyph(ord(" ")).tile_index,
    )
    for y, line in enumerate(lines[:rows]):
        for x, letter in enumerate(line):
            grid[x, y] = font.get_glyph(ord(letter if " " <= letter <= "~" else "?")).tile_index
    group = displayio.Group(scale=scale)
    group.append(grid)
    display.auto_refresh = False
    display.root_group = group
    display.refresh()
    screen.light(display, 1)


def wrap(text: str, columns: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + 1 + len(word) <= columns:
            lines[-1] += " " + word
            continue
        lines.extend(word[at : at + columns] for at in range(0, len(word), columns))
    return lines[1:]


def _places(error: Exception, folder: str = "") -> list[str]:
    """The traceback's files and lines within a folder, innermost last."""
    places = []
    for frame in "".join(traceback.format_exception(error)).split('File "')[1:]:
        path, _, rest = frame.partition('"')
        if folder in path:
            places.append(path.split("/")[-1] + rest.replace("\n", ",").split(",")[1])
    return places


def _wake_a_screen(cause: str) -> Any:
    """The trouble came before the kit was built, so build the likeliest kit for its screen."""
    try:
        from ligretto.startup.start import build_kit

        build_kit(Settings())
    except Exception as error:  # noqa: BLE001 - nothing may hide the first error
        if explain(error) != cause:
            print("The kit didn't start either:", explain(error))
    return screen.display
