"""CircuitPython's hardware modules, with the limits that the firmware and the chips have."""

from functools import cache
from types import ModuleType, SimpleNamespace

from ligretto_desktop.display import VirtualDisplay
from ligretto_desktop.fakes.rfm69 import Rfm69Chip
from tests.links.fakes import Uart

_SAMD_UARTS = (("PB16", "PB17"), ("PB02", "PB03"))
_SAMD_DACS = ("PA02", "PA05")


class Pin:
    def __init__(self, name):
        self.name = name
        self.user = None
        self.value = False
        self.high_when_pressed = False

    @property
    def number(self):
        return int(self.name.removeprefix("GPIO"))

    def claim(self, user):
        if self.user:
            raise ValueError(f"{self.name} in use by {self.user}")
        self.user = user
        return self


class Event:
    __slots__ = ("key_number", "pressed", "timestamp")


class EventQueue:
    def __init__(self, size):
        self._size = size
        self._waiting = []
        self.overflowed = False

    def add(self, *event):
        if len(self._waiting) < self._size:
            self._waiting.append(event)
        else:
            self.overflowed = True  # and it is the new event that is lost

    def get_into(self, event):
        if not self._waiting:
            return False
        event.key_number, event.pressed, event.timestamp = self._waiting.pop(0)
        return True

    def clear(self):
        self._waiting.clear()
        self.overflowed = False


class DigitalInOut:
    __slots__ = ("_is_output", "_pin")

    def __init__(self, pin):
        self._pin = pin.claim("digitalio")
        self._is_output = False

    def switch_to_output(self, value=False):
        self._is_output = True
        self.value = value

    @property
    def value(self):
        return self._pin.value

    @value.setter
    def value(self, value):
        if not self._is_output:
            raise AttributeError("Cannot set value when direction is input")
        self._pin.value = bool(value)

    def deinit(self):
        self._pin.user = None


def _require(condition):
    if not condition:
        raise ValueError("Invalid pins")


def _module(name, **contents):
    module = ModuleType(name)
    vars(module).update(contents)
    return module


def radio_bus(hardware):
    @cache
    def spi():
        for name in ("SCK", "MOSI", "MISO"):
            hardware.pins[name].claim("board.SPI")
        return Rfm69Chip(hardware.radios)

    return spi


def for_hardware(hardware):
    cpu = SimpleNamespace(uid=bytearray(hardware.uid))
    modules = [
        _module("digitalio", DigitalInOut=DigitalInOut),
        _module("microcontroller", Pin=Pin, cpu=cpu, nvm=hardware.nvm),
        _module("supervisor", runtime=hardware.runtime, ticks_ms=lambda: hardware.now),
        _module("usb_cdc", data=hardware.usb),
        *_buses(hardware),
        *_screens(hardware),
        *_controls(hardware),
        *_sound_and_light(hardware),
    ]
    return {module.__name__: module for module in modules}


def _buses(hardware):
    rp2 = hardware.chip == "rp2"

    def uart(tx, rx, **options):
        if rp2:  # both pins must belong to the same one of the two UARTs
            _require(tx.number % 4 == 0 and rx.number % 4 == 1)
            _require((tx.number + 4) & 8 == (rx.number + 4) & 8)
        _require(hardware.chip != "samd" or (tx.name, rx.name) in _SAMD_UARTS)
        port = hardware.uart = Uart(tx.claim("UART"), rx.claim("UART"), **options)

        def deinit():
            Uart.deinit(port)
            tx.user = rx.user = None

        port.deinit = deinit
        return port

    class SPI:
        def __init__(self, clock, data):
            if rp2:
                _require(clock.number % 4 == 2 and data.number % 4 == 3)
                _require(clock.number & 8 == data.number & 8)
            self._pins = clock.claim("SPI"), data.claim("SPI")

    class I2C:
        def __init__(self, scl, sda, *, frequency=100_000):
            _require(not rp2 or (sda.number % 2 == 0 and scl.number % 4 == sda.number % 4 + 1))
            self._pins = scl.claim("I2C"), sda.claim("I2C")
            self.locked = False

        def try_lock(self):
            self.locked = True
            return True

        def unlock(self):
            self.locked = False

        def probe(self, address):
            assert self.locked
            return address in hardware.i2c_devices

        def deinit(self):
            for pin in self._pins:
                pin.user = None

    yield _module("busio", UART=uart, SPI=SPI, I2C=I2C)


def _screens(hardware):
    class FourWire:
        def __init__(self, spi, *, command, chip_select, reset, baudrate):
            # An ESP32 rounds anything over 60 MHz up to 80.
            assert baudrate <= (60_000_000 if hardware.chip == "esp32" else 62_500_000)
            for pin in (command, chip_select, reset):
                pin.claim("FourWire")

    class I2CDisplayBus:
        def __init__(self, i2c, *, device_address):
            assert not i2c.locked
            if device_address not in hardware.i2c_devices:
                raise ValueError(f"Unable to find I2C Display at {device_address:x}")

    class BusDisplay(VirtualDisplay):
        def __init__(self, bus, init_sequence, *, width, height, color_depth=16, **options):
            assert hardware.runtime.display is None, "Too many displays"
            super().__init__(width, height, color_depth == 16)
            self.init_sequence = bytes(init_sequence)
            self.brightness = options.get("brightness", 1.0)
            if "backlight_pin" in options:
                options["backlight_pin"].claim("PWM")

    yield _module("fourwire", FourWire=FourWire)
    yield _module("i2cdisplaybus", I2CDisplayBus=I2CDisplayBus)
    yield _module("busdisplay", BusDisplay=BusDisplay)


def _controls(hardware):
    def scanner(labels, interval, max_events):
        assert 0.001 <= interval <= 0.005  # slower would show as lag
        events = EventQueue(max_events)
        for number, label in enumerate(labels):
            hardware.controls[label] = lambda down, n=number: events.add(n, down, hardware.now)
        return SimpleNamespace(events=events)

    def keys(pins, *, value_when_pressed, interval=0.02, max_events=64):
        for pin in pins:
            assert pin.claim("keypad").high_when_pressed == value_when_pressed, pin.name
        return scanner([hardware.name_of(pin) for pin in pins], interval, max_events)

    def shifted(*, clock, data, latch, key_count, value_when_pressed, interval=0.02, max_events=64):
        wiring = [hardware.name_of(pin.claim("keypad")) for pin in (clock, data, latch)]
        assert wiring == ["BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH"] and value_when_pressed
        return scanner([f"bit {bit}" for bit in range(key_count)], interval, max_events)

    def analog_in(pin):
        axis = SimpleNamespace(value=32768)
        name = hardware.name_of(pin.claim("analogio"))
        for end, value in (("low", 900), ("high", 64000)):
            hardware.controls[f"{name} {end}"] = lambda down, value=value: setattr(
                axis, "value", value if down else 32768
            )
        return axis

    def encoder(a, b):
        _require(hardware.chip != "rp2" or abs(a.number - b.number) == 1)
        a.claim("rotaryio"), b.claim("rotaryio")
        knob = SimpleNamespace(position=0)
        clockwise = -1 if a is hardware.pins.get("ROTA") else 1
        for way, step in (("clockwise", clockwise), ("anticlockwise", -clockwise)):
            hardware.controls[f"knob {way}"] = lambda down, step=step: setattr(
                knob, "position", knob.position + step * down
            )
        return knob

    yield _module("keypad", Event=Event, Keys=keys, ShiftRegisterKeys=shifted)
    yield _module("analogio", AnalogIn=analog_in)
    yield _module("rotaryio", IncrementalEncoder=encoder)


def _sound_and_light(hardware):
    def sound(hertz):
        amplifier = hardware.pins.get("SPEAKER_ENABLE")
        hardware.hertz = hertz if amplifier is None or amplifier.value else 0

    class PWMOut:
        __slots__ = ("frequency",)

        def __init__(self, pin, *, duty_cycle, frequency, variable_frequency):
            _require(variable_frequency and pin.name not in _SAMD_DACS and not duty_cycle)
            if hardware.chip == "rp2":  # the pins of a slice share one frequency
                slices = [p.number // 2 % 8 for p in hardware.pins.values() if p.user == "PWM"]
                _require(pin.number // 2 % 8 not in slices)
            pin.claim("PWM")
            self.frequency = frequency

        duty_cycle = property(fset=lambda self, duty: sound(self.frequency if duty else 0))

    class RawSample:
        __slots__ = ("sample_rate", "samples")

        def __init__(self, samples):
            self.samples = samples

    class AudioOut:
        def __init__(self, pin):
            _require(pin.claim("audioio").name in _SAMD_DACS)

        def play(self, wave, *, loop):
            sound(wave.sample_rate // len(wave.samples) if loop else 0)

        def stop(self):
            sound(0)

    def neopixel_write(pin, data):
        power = hardware.pins.get("NEOPIXEL_POWER")
        assert hardware.pins["NEOPIXEL"].user and isinstance(pin, DigitalInOut)
        if power is None or power.value:
            hardware.pixels = bytes(data)

    yield _module("pwmio", PWMOut=PWMOut)
    yield _module("audiocore", RawSample=RawSample)
    yield _module("audioio", AudioOut=AudioOut)
    yield _module("neopixel_write", neopixel_write=neopixel_write)
