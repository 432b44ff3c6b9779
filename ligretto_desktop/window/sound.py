"""A handheld's beeper, on the computer's loudspeaker."""

import math
from array import array
from functools import lru_cache

import pygame

from ligretto_desktop.errors import quiet

_RATE = 44_100
_LOUDNESS = 3000


class Speaker:
    def __init__(self) -> None:
        self._channel: pygame.Channel | None = None

    def tone(self, hertz: int) -> None:
        if self._channel:
            self._channel.stop()
        self._channel = None
        if 0 < hertz < _RATE // 2:
            self._channel = pygame.Sound(buffer=_wave(hertz)).play(loops=-1)


def open_speaker() -> Speaker | None:
    """None if the computer can't play sound."""
    try:
        with quiet():
            pygame.mixer.init(_RATE, -16, 1, buffer=512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return None
    return Speaker()


@lru_cache(maxsize=64)
def _wave(hertz: int) -> bytes:
    """A whole number of cycles, so that it loops with no click. Its corners are rounded off."""
    cycles = math.ceil(hertz / 50)
    samples = round(_RATE * cycles / hertz)
    levels = (math.tanh(2 * math.sin(math.tau * cycles * at / samples)) for at in range(samples))
    return array("h", (round(_LOUDNESS * level) for level in levels)).tobytes()
