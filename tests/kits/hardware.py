"""A strict stand-in for one CircuitPython board, on which a kit's real file can run.

    with Hardware("pybadge") as hardware:
        kit = hardware.build("pybadge")
        hardware.tap("a")
        assert kit.keys.poll(hardware.now) == "a"

`board_pins.json` has the names in each board's `board` module and the chip's pin behind each,
as in CircuitPython 10.2.1.
"""

import importlib
import json
import sys
from pathlib import Path
from random import Random
from types import ModuleType, SimpleNamespace

from ligretto.settings import Settings
from ligretto_core.ticks import later
from ligretto_desktop import kits
from ligretto_desktop.display import VirtualDisplay
from ligretto_desktop.sim.media.espnow_air import EspNowAir, EspNowModule
from tests.kits import fake_modules
from tests.kits.fake_modules import Pin
from tests.links.fakes import UsbSerial

PINS = json.loads(Path(__file__).with_name("board_pins.json").read_text())
BUILT_IN_SCREENS = {
    "adafruit_feather_esp32s3_reverse_tft": (240, 135, True),
    "adafruit_macropad_rp2040": (128, 64, False),
    "pimoroni_picosystem": (240, 240, True),
    "pybadge": (160, 128, True),
    "pygamer": (160, 128, True),
}
_SCREEN_PINS = ("TFT_", "OLED_", "LCD_", "BACKLIGHT")
_HIGH_WHEN_PRESSED = {"adafruit_feather_esp32s3_reverse_tft": ("D1", "D2")}
# These bind hardware modules as they are imported, so each Hardware needs its own.
_IMPORTED_AFRESH = (
    "ligretto.parts.",
    "adafruit_displayio_",
    "adafruit_rfm69",
    "adafruit_bus_device",
)


class Hardware:
    def __init__(self, board_id, uid=b"\x01\x02\x03\x04\x05\x06\x07\x08", nvm=None):
        self.board_id = board_id
        self.chip = "esp32" if "esp32" in board_id else "samd" if board_id[:2] == "py" else "rp2"
        self.now = 0
        self.uid = uid
        self.nvm = bytearray(b"\xff" * 4096) if nvm is None else nvm
        self.controls = {}  # by pin name or "bit N": a function of whether it is pushed
        self.i2c_devices = [0x3C]
        self.uart = None
        self.usb = UsbSerial()
        self.radios = []  # the RFM69 chips that hear each other
        self.hertz = 0  # what the speaker sounds
        self.pixels = b""  # what the NeoPixels were last sent
        self.runtime = SimpleNamespace(autoreload=True, display=None)
        self._chip_pins = {name: Pin(name) for name in PINS[board_id].values() if name}
        self.pins = {name: self._chip_pins[pin] for name, pin in PINS[board_id].items() if pin}
        for name in _HIGH_WHEN_PRESSED.get(board_id, ()):
            self.pins[name].high_when_pressed = True
        self.modules = fake_modules.for_hardware(self) | {"board": self._board()}
        self.modules["espnow"] = None
        if self.chip == "esp32":
            self.modules["espnow"] = EspNowModule(EspNowAir(1, Random(0), False), 0)
            self.modules["espnow"].link.close()  # the simulator's own; the kit opens another
        self._control_of = {}

    def __enter__(self):
        self._hidden = self._take_out()
        sys.modules.update(self.modules)
        return self

    def __exit__(self, *_):
        self._take_out()
        sys.modules.update(self._hidden)

    def build(self, kit_name, settings=None):
        """Run the kit's file, and try each control to learn which key it is."""
        spec = importlib.util.spec_from_file_location("kit_file", kits.find(kit_name).path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        kit = module.build(settings or Settings())
        self.meanings = {}
        for control, push in self.controls.items():
            push(True)
            self.meanings[control] = kit.keys.poll(self.now)
            push(False)
            assert kit.keys.poll(self.now) is None
            self.wait(50)
        self._control_of = {key: self.controls[control] for control, key in self.meanings.items()}
        return kit

    def wait(self, ms):
        self.now = later(self.now, ms)

    def down(self, key):
        self._control_of[key](True)

    def up(self, key):
        self._control_of[key](False)

    def tap(self, key, while_down=lambda: None):
        """A stick isn't scanned in the background: for it, step the game in `while_down`."""
        self.down(key)
        while_down()
        self.wait(20)
        self.up(key)
        self.wait(20)

    def name_of(self, pin):
        return "/".join(name for name, other in self.pins.items() if other is pin)

    def _board(self):
        board = ModuleType("board")
        vars(board).update(self.pins, board_id=self.board_id)
        if "SPI" in PINS[self.board_id] and "RFM_CS" in self.pins:
            board.SPI = fake_modules.radio_bus(self)
        if self.board_id in BUILT_IN_SCREENS:
            board.DISPLAY = self.runtime.display = VirtualDisplay(*BUILT_IN_SCREENS[self.board_id])
            for name, pin in self.pins.items():
                if name.startswith(_SCREEN_PINS):
                    pin.user = "the built-in screen"
        return board

    def _take_out(self):
        names = [
            name
            for name in sys.modules
            if name in self.modules or name.startswith(_IMPORTED_AFRESH)
        ]
        return {name: sys.modules.pop(name) for name in names}
