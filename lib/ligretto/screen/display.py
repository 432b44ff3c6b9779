"""The kit's screen, kept where a crash can find it, and its brightness."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Display = TypeVar("Display")

# `supervisor.runtime.display` can't hold it: that refuses the classes of Adafruit's drivers.
display: Any = None


def keep(made: Display) -> Display:
    """Call this as soon as there is a screen, so that a mistake in the keys' pins is shown."""
    global display
    display = made
    return made


def light(display: Any, level: float, only_if_dark: bool = False) -> None:
    try:
        if not (only_if_dark and display.brightness):
            display.brightness = level
    except RuntimeError:
        pass  # this screen has no backlight pin, so it is always lit
