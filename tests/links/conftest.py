"""Opens the real drivers the way a board file does, on fake hardware."""

import itertools
import os
import socket
import sys
from types import SimpleNamespace

import pytest

from ligretto.links import rfm69_radio, uart, usb
from ligretto_desktop.fakes.rfm69 import Rfm69Chip
from tests.links import fakes

LIBRARIES = ("adafruit_rfm69", "adafruit_bus_device", "adafruit_bus_device.spi_device")


class Boards:
    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self._serial_numbers = itertools.count()
        self.air = []

    def module(self, name, **names):
        self._monkeypatch.setitem(sys.modules, name, SimpleNamespace(**names))

    def ring(self, count):
        """The links, and the UART of each."""
        ports = []

        def make_uart(*pins, **options):
            ports.append(fakes.Uart(*pins, **options))
            return ports[-1]

        self.module("busio", UART=make_uart)
        links = []
        for _ in range(count):
            self._next_board()
            links.append(uart.open_link("TX", "RX"))
        for index, port in enumerate(ports):
            port.next = ports[(index + 1) % count]
        return links, ports

    def usb(self, data):
        self._next_board()
        self.module("usb_cdc", data=data)
        return usb.open_link()

    def rfm69(self, megahertz=868, version=0x24, pins=None):
        self.module("busio", SPI=Rfm69Chip)
        self.module("digitalio", DigitalInOut=fakes.Pin.claim)
        chip = Rfm69Chip(self.air, version)
        return rfm69_radio.open_link(chip, *(pins or (fakes.Pin(), fakes.Pin())), megahertz), chip

    def _next_board(self):
        uid = bytearray(next(self._serial_numbers).to_bytes(8, "big"))
        self.module("microcontroller", cpu=SimpleNamespace(uid=uid))


@pytest.fixture
def boards(monkeypatch):
    # Adafruit's library is imported afresh over our fakes, and other tests don't inherit it.
    for name in LIBRARIES:
        monkeypatch.delitem(sys.modules, name, raising=False)
    yield Boards(monkeypatch)
    for name in LIBRARIES:
        sys.modules.pop(name, None)


@pytest.fixture
def udp_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Socket:
    """A USB socket: a path at which a real pseudo-terminal comes and goes."""

    def __init__(self, path):
        self.path = str(path)
        self.far_end = None

    def plug(self):
        self.far_end, near_end = os.openpty()
        os.symlink(os.ttyname(near_end), self.path)
        os.close(near_end)
        os.set_blocking(self.far_end, False)
        return self

    def unplug(self):
        if self.far_end is not None:
            os.close(self.far_end)
            os.remove(self.path)
            self.far_end = None

    def read(self):
        try:
            return os.read(self.far_end, 4096)
        except OSError:
            return b""

    def arrive(self, data):
        assert os.write(self.far_end, data) == len(data)

    def carry(self, usb_serial):
        usb_serial.incoming += self.read()
        self.arrive(usb_serial.outgoing)
        usb_serial.outgoing.clear()


@pytest.fixture
def sockets(tmp_path):
    if not hasattr(os, "openpty"):
        pytest.skip("this system has no pseudo-terminals")
    sockets = [Socket(tmp_path / f"tty{number}") for number in range(2)]
    yield sockets
    for each in sockets:
        each.unplug()
