"""A piezo or small speaker on a pin that can do PWM."""

from __future__ import annotations

import digitalio
import pwmio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class Buzzer:
    def __init__(self, *, signal: Pin, enable: Pin | None = None) -> None:
        self._pwm = pwmio.PWMOut(signal, duty_cycle=0, frequency=440, variable_frequency=True)
        self._amplifier = digitalio.DigitalInOut(enable) if enable else None
        if self._amplifier:
            self._amplifier.switch_to_output(True)

    def tone(self, hertz: int) -> None:
        if hertz:
            self._pwm.frequency = hertz
        self._pwm.duty_cycle = 0x8000 if hertz else 0
