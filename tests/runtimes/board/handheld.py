"""The real app on make-believe hardware, with the real UART driver."""

import gc

from fake_serial import Uart

from ligretto import heap
from ligretto.app import App
from ligretto.kit import Kit, Panel
from ligretto.links.uart import UartLink
from ligretto.settings import Settings

BUFFER_BYTES = 2048
heap.SMALL = True  # even on WebAssembly


class Bus:
    def send(self, command, data):
        pass


class Display:
    width = height = 240
    bus = Bus()


class Keys:
    names = ("left", "right", "up", "down", "a", "b", "menu")
    pressed_at = 0
    waiting = None

    def poll(self, now):
        key, self.waiting = self.waiting, None
        self.pressed_at = now
        return key


class Wired(Uart):
    """The real one allocates only its buffer, so what this one does is counted apart."""

    def __init__(self):
        super().__init__(timeout=0, receiver_buffer_size=BUFFER_BYTES)
        self.peer, self.allocated, self._weight = None, None, bytearray(BUFFER_BYTES)

    def write(self, data):
        self._apart(Uart.write, data)

    def readinto(self, into):
        return self._apart(Uart.readinto, into)

    def _carry(self, data):
        if self.peer:
            self.peer.arrive(data)

    def _apart(self, method, data):
        if self.allocated is None:  # weighing is slow
            return method(self, data)
        before = gc.mem_alloc()
        answer = method(self, data)
        self.allocated += gc.mem_alloc() - before
        return answer


class Handheld:
    def __init__(self, number, **settings):
        self.uart, self.keys, self.allocated = Wired(), Keys(), 0
        links = (("uart", lambda _: UartLink(self.uart, number)),)
        kit = Kit(Display(), self.keys, links, serial=bytes([number]), panel=Panel(0, 0, 0))
        self.now = 0
        self.app = App(kit, Settings(**settings), lambda: self.now)

    def step(self, now):
        self.now = now
        self.app.step(now)

    def weigh_a_step(self, now):
        self.uart.allocated = 0
        before = gc.mem_alloc()
        self.step(now)
        self.allocated += gc.mem_alloc() - before - self.uart.allocated
        self.uart.allocated = None
