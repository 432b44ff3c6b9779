"""The kit's screen, kept where a crash can find it, and its brightness."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Display = TypeVar("Display")

# What lets the game write straight to a colour screen: the value of its register 0x36 that makes
# the picture upright, and where the visible part then begins in its memory.
Panel = namedtuple("Panel", "orientation left top")

# `supervisor.runtime.display` can't hold it: that refuses the classes of Adafruit's drivers.
display: Any = None
panel: Panel | None = None
rotation = 0  # the display's, when its panel was stated
orientation = -1  # what displayio expects to find in that register


def keep(made: Display, its_panel: Panel | None = None, set_up_with: int = -1) -> Display:
    """Call this as soon as there is a screen, so that a mistake in the keys' pins is shown.

    `set_up_with` is the orientation that displayio's driver has set, if not the panel's.
    """
    global display, panel, rotation, orientation
    display, panel, rotation = made, its_panel, getattr(made, "rotation", 0)
    if its_panel:
        orientation = its_panel.orientation if set_up_with < 0 else set_up_with
    return made


def panel_of(made: Any) -> Panel | None:
    """None too if the kit has turned the screen since."""
    return panel if made is display and panel and made.rotation == rotation else None


def hand_back() -> None:
    """Leave the screen as displayio expects it, for a crash's message or the console."""
    if panel:
        display.bus.send(0x36, bytes([orientation]))


def light(display: Any, level: float, only_if_dark: bool = False) -> None:
    try:
        if not (only_if_dark and display.brightness):
            display.brightness = level
    except RuntimeError:
        pass  # this screen has no backlight pin, so it is always lit
