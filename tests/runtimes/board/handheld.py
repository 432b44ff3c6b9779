"""The real app on make-believe hardware, with the real UART driver."""

import gc

from ligretto.app import App
from ligretto.kit import Kit
from ligretto.links.uart import UartLink
from ligretto.settings import Settings


class Display:
    width = height = 240

    def refresh(self):
        pass


class Keys:
    names = ("left", "right", "up", "down", "a", "b", "menu")
    pressed_at = 0
    waiting = None

    def poll(self, now):
        key, self.waiting = self.waiting, None
        self.pressed_at = now
        return key


class Uart:
    def __init__(self):
        self.peer = None
        self.in_waiting = self.first = 0
        self.ring = bytearray(2048)

    def write(self, data):
        peer = self.peer
        for at in range(len(data) if peer else 0):
            peer.ring[(peer.first + peer.in_waiting) % 2048] = data[at]
            peer.in_waiting += 1

    def readinto(self, buffer):
        size = min(len(buffer), self.in_waiting)
        for at in range(size):
            buffer[at] = self.ring[(self.first + at) % 2048]
        self.first, self.in_waiting = (self.first + size) % 2048, self.in_waiting - size
        return size


class Handheld:
    def __init__(self, number, **settings):
        self.uart, self.keys, self.allocated = Uart(), Keys(), 0
        links = (("uart", lambda _: UartLink(self.uart, number)),)
        kit = Kit(Display(), self.keys, links, serial=bytes([number]))
        self.app = App(kit, Settings(**settings))

    def step(self, now):
        self.app.step(now)

    def weigh_a_step(self, now):
        before = gc.mem_alloc()
        self.app.step(now)
        self.allocated += gc.mem_alloc() - before
