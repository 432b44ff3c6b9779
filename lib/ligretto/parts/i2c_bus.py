"""The two-wire bus to an OLED screen."""

from __future__ import annotations

import busio
import displayio
from i2cdisplaybus import I2CDisplayBus

from ligretto.settings import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


_ADDRESSES = (0x3C, 0x3D)


def screen_bus(sda: Pin, scl: Pin) -> I2CDisplayBus:
    i2c, address = find_screen(sda, scl)
    return I2CDisplayBus(i2c, device_address=address)


def find_screen(sda: Pin, scl: Pin) -> tuple[busio.I2C, int]:
    """The wires, and the address at which it answers."""
    displayio.release_displays()
    i2c = busio.I2C(scl, sda, frequency=400_000)  # board.I2C() would draw at a quarter of this
    i2c.try_lock()
    found = [address for address in _ADDRESSES if i2c.probe(address)]
    i2c.unlock()
    if not found:
        i2c.deinit()
        raise SetupError("The screen doesn't answer. Are its SDA and SCL wires swapped?")
    return i2c, found[0]
