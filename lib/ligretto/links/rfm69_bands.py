"""What each radio band allows. docs/links.md gives the rules, and how these figures fit them."""

from __future__ import annotations

_OVERHEAD_BYTES = 13  # preamble, sync word, length, the library's header, and the chip's checksum
_LINGER_MS = 2  # a guess at how long the transmitter stays on before the library stops it


class Band:
    """Whatever isn't given is as Adafruit's library has it."""

    def __init__(
        self,
        megahertz: float,
        dbm: int = 13,
        duty_percent: int = 100,
        table_step_mhz: int = 0,
        kilobits: int = 250,
        deviation_hz: int = 250_000,
        filter_code: tuple[int, int] = (0, 0),
    ) -> None:
        self.megahertz = megahertz
        self.dbm = dbm
        self.duty_percent = duty_percent
        self.table_step_mhz = table_step_mhz
        self.kilobits = kilobits  # a second
        self.deviation_hz = deviation_hz
        self.filter_code = filter_code  # the receiver's mantissa and exponent: (0, 0) is ±500 kHz

    def cost_ms(self, size: int) -> int:
        """The time in which a radio earns the right to send a packet of this size."""
        if self.duty_percent == 100:
            return 0
        bits = 8 * (size + _OVERHEAD_BYTES) + _LINGER_MS * self.kilobits
        return bits * 100 // (self.kilobits * self.duty_percent) + 1


def band_called(megahertz: float) -> Band:
    if megahertz == 433:  # Europe: 433.05 to 434.79 MHz, 10 mW, a tenth of the time
        return Band(434, dbm=7, duty_percent=10)
    if megahertz == 868:  # Europe: 869.7 to 870 MHz, 5 mW. The receiver takes ±167 kHz.
        return Band(869.85, dbm=4, kilobits=125, deviation_hz=62_500, filter_code=(2, 1))
    if megahertz == 915:  # USA: 902 to 928 MHz. An RFM69HCW goes no lower than -2 dBm.
        return Band(915, dbm=-2, table_step_mhz=1)
    return Band(megahertz)
