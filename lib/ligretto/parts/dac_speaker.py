"""A speaker on a DAC pin, which can't do PWM: the PyBadge's and PyGamer's."""

from __future__ import annotations

import array

import audiocore
import audioio
import digitalio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


_SQUARE_WAVE = (0x5000,) * 8 + (0xB000,) * 8


class DacSpeaker:
    def __init__(self, *, signal: Pin, enable: Pin) -> None:
        self._amplifier = digitalio.DigitalInOut(enable)
        self._amplifier.switch_to_output(False)  # off between tones, or it hisses
        self._out = audioio.AudioOut(signal)
        self._wave = audiocore.RawSample(array.array("H", _SQUARE_WAVE))

    def tone(self, hertz: int) -> None:
        self._out.stop()
        self._amplifier.value = hertz > 0
        if hertz:
            self._wave.sample_rate = hertz * len(_SQUARE_WAVE)
            self._out.play(self._wave, loop=True)
