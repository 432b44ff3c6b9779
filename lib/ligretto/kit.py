"""The hardware that the game plays on. A file in boards/ builds one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from ligretto_core.link import Link

    class KeySource(Protocol):
        names: tuple[str, ...]
        pressed_at: int  # when the press that `poll` last returned was scanned

        def poll(self, now: int) -> str | None:
            """The next press, if there is one."""

    class Speaker(Protocol):
        def tone(self, hertz: int) -> None:
            """Start a tone, or stop it with 0."""

    class Lights(Protocol):
        def show(self, slot: int, rgb: int) -> None:
            """Light a card's key as 0xRRGGBB. Slots 0 to 6 are stack, row and waste."""

        def glow(self, rgb: int) -> None:
            """Light the kit as a whole."""


class Kit:
    """`links` pairs each link's name with a function of megahertz that opens it, default first."""

    def __init__(
        self,
        display: Any,
        keys: KeySource,
        links: tuple[tuple[str, Callable[[int], Link]], ...],
        *,
        colour: bool = True,
        speaker: Speaker | None = None,
        lights: Lights | None = None,
        serial: bytes | None = None,
        memory: Any = None,
    ) -> None:
        display.auto_refresh = False
        self.display = display
        self.keys = keys
        self.links = links
        self.colour = colour
        self.speaker = speaker
        self.lights = lights
        if serial is None:  # a kit that names its own serial number has no chip to ask
            import microcontroller

            serial = bytes(microcontroller.cpu.uid)
            if memory is None:
                memory = microcontroller.nvm
        self.serial = serial
        self.memory = memory
