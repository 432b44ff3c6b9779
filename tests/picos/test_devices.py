"""The emulated devices must be no kinder than real ones."""

import shutil
from importlib.util import find_spec

import pytest

from tests.picos.rig import Picos, why_not
from tests.picos.wirings import FEATHER_RFM69, ILI9341, ST7735

pytestmark = pytest.mark.skipif(bool(why_not()), reason=why_not())
OBEY = """
import time
time.sleep(1)  # for USB to connect
print("done")
while True:
    exec(input())
    print("done")
"""
RADIO = """
import board, adafruit_rfm69
from digitalio import DigitalInOut as Pin
radio = adafruit_rfm69.RFM69(board.SPI(), Pin(board.RFM_CS), Pin(board.RFM_RST), 868)
radio.bitrate, radio.frequency_deviation = 9600, 20_000
"""


def tell(picos, lines):
    """Have each of these chips run a line, all at once. Returns what the last one printed."""
    starts = {chip: len(picos.console(chip)) for chip in lines}
    for chip, line in lines.items():
        picos.type(chip, line + "\r")
    picos.run_until(lambda: all("done" in picos.console(n)[starts[n] :] for n in lines), 2000, 10)
    return picos.console(chip)[starts[chip] :].split("\n")[1]


def until_ready(picos):
    picos.run_until(lambda: all("done" in picos.console(chip) for chip in picos.chips), 6000)


def test_a_closed_uart_hears_nothing_and_opens_again_empty(tmp_path):
    opening = "uart = busio.UART(board.GP0, board.GP1, baudrate=115200, timeout=0.01)"
    (tmp_path / "code.py").write_text(f"import board, busio\n{opening}{OBEY}")
    with Picos(tmp_path, tmp_path) as picos:
        until_ready(picos)
        tell(picos, {1: "uart.deinit()"})
        tell(picos, {0: "uart.write(b'lost')"})
        tell(picos, {1: opening})
        tell(picos, {0: "uart.write(b'heard')"})
        assert tell(picos, {1: "print(uart.read())"}) == "b'heard'"


@pytest.mark.skipif(bool(why_not(FEATHER_RFM69)), reason=why_not(FEATHER_RFM69))
def test_a_radio_hears_one_clear_packet_on_its_own_settings(tmp_path):
    (tmp_path / "code.py").write_text(RADIO + OBEY)
    shutil.copy(find_spec("adafruit_rfm69").origin, tmp_path)
    send = "radio.send(b'%s' * 40)"
    with Picos(*[tmp_path] * 3, wirings=[FEATHER_RFM69] * 3) as picos:

        def heard(*sendings):
            tell(picos, {2: "radio.idle(); radio.listen()"})
            for lines in sendings:
                tell(picos, lines)
            return tell(picos, {2: "got = radio.receive(timeout=0); print(got and chr(got[0]))"})

        until_ready(picos)
        assert heard({0: send % "a"}, {1: send % "b"}) == "a"  # it is deaf until that is read
        assert heard({0: send % "a", 1: send % "b"}) == "None"
        assert (
            heard({0: "radio._write_u8(0, 90); radio.xmit_timeout = 0.2; " + send % "a"}) == "None"
        )
        for name, wrong in (("bitrate", 12_000), ("frequency_mhz", 870), ("sync_word", b"no")):
            tell(picos, {0: f"right = radio.{name}; radio.{name} = {wrong}"})
            assert heard({0: send % "a"}) == "None", name
            tell(picos, {0: f"radio.{name} = right"})
        assert heard({0: send % "c"}) == "c"


CORNERS = """
import board, busio, displayio, fourwire
from adafruit_%s import *
spi = busio.SPI(board.GP10, board.GP11)
bus = fourwire.FourWire(spi, command=board.GP8, chip_select=board.GP9, reset=board.GP12)
display = %s
bitmap, palette = displayio.Bitmap(display.width, display.height, 4), displayio.Palette(4)
palette[1], palette[2], palette[3] = 0xFF0000, 0x00FF00, 0x0000FF
bitmap[0, 0], bitmap[display.width - 1, 0], bitmap[0, display.height - 1] = 1, 2, 3
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
display.refresh()
"""


@pytest.mark.parametrize(
    ("wiring", "driver", "call"),
    [
        (ILI9341, "ili9341", "ILI9341(bus, width=320, height=240)"),
        (ST7735, "st7735r", "ST7735R(bus, width=160, height=128, rotation=90, bgr=True)"),
    ],
    ids=["ili9341", "st7735"],
)
def test_a_screen_is_upright_and_in_colour_with_its_makers_settings(tmp_path, wiring, driver, call):
    (tmp_path / "code.py").write_text(CORNERS % (driver, call) + OBEY)
    shutil.copy(find_spec(f"adafruit_{driver}").origin, tmp_path)
    with Picos(tmp_path, wirings=[wiring]) as picos:
        until_ready(picos)
        picture = picos.picture(0)
    corners = [(0, 0), (picture.width - 1, 0), (0, picture.height - 1), (1, 1)]
    assert list(map(picture.getpixel, corners)) == [(248, 0, 0), (0, 252, 0), (0, 0, 248), (0,) * 3]
