"""Sound and light: `pwmio`, `audiocore`, `audioio` and `neopixel_write`."""

from collections.abc import Sized

from ligretto_desktop.fakes.pins import Circuit, DigitalInOut, Pin, Sealed, free, require, within

_SAMD_DACS = ("PA02", "PA05")


def _sound(circuit: Circuit, hertz: int) -> None:
    circuit.hertz = hertz if circuit.is_on("SPEAKER_ENABLE") else 0


class PWMOut(Sealed):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        require(free(pin)[0].on_chip not in _SAMD_DACS, "pin")
        require(frequency > 0, "frequency")
        self._channel = pin.number % 16
        self._frequency, self._variable = frequency, variable_frequency
        for other in pin.circuit.users(PWMOut) if pin.number >= 0 else ():
            if other._channel // 2 == self._channel // 2:  # an RP2's slice has one frequency
                if other._channel != self._channel:
                    require(not variable_frequency, "variable_frequency")
                if other._channel == self._channel or other._variable:
                    raise RuntimeError("Internal resource(s) in use")
                require(other._frequency == frequency, "frequency")
        self._claim([pin])
        self.duty_cycle = duty_cycle

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        require(hertz > 0, "frequency")
        self._frequency = hertz

    @property
    def duty_cycle(self) -> int:
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._check()
        self._duty = within("duty_cycle", duty, 0, 0xFFFF)
        if self._variable:  # one of fixed frequency is a light
            _sound(self._circuit, self._frequency if duty else 0)


class RawSample:
    __slots__ = ("sample_rate", "samples")

    def __init__(self, samples: Sized, *, sample_rate: int = 8000) -> None:
        self.samples, self.sample_rate = samples, sample_rate


class AudioOut(Sealed):
    def __init__(self, pin: Pin) -> None:
        require(free(pin)[0].on_chip in _SAMD_DACS or pin.circuit.chip != "samd51", "pin")
        self._claim([pin])

    def play(self, wave: RawSample, *, loop: bool = False) -> None:
        _sound(self._circuit, wave.sample_rate // len(wave.samples) if loop else 0)

    def stop(self) -> None:
        _sound(self._circuit, 0)


def neopixel_write(pin: DigitalInOut, data: bytes) -> None:
    if not isinstance(pin, DigitalInOut):
        raise TypeError(f"digitalinout must be of type DigitalInOut, not {type(pin).__name__}")
    if "NEOPIXEL" in pin._pins[0].names and pin._circuit.is_on("NEOPIXEL_POWER"):
        pin._circuit.pixels = bytes(data)
