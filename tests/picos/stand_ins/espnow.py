"""The part of `espnow` that the game uses, for two Picos. Their cable stands for the air."""

import board
import busio

_START = 0xE5


class Peer:
    def __init__(self, *, mac):
        self.mac = mac


class Arrival:
    def __init__(self, msg):
        self.msg = msg


class ESPNow:
    def __init__(self, buffer_size):
        self.peers, self._waiting, self._heard = [], [], 0
        self.send_success = self.send_failure = self.read_failure = 0
        self._uart = busio.UART(
            board.TX, board.RX, baudrate=115200, timeout=0.02, receiver_buffer_size=buffer_size
        )

    def send(self, message, peer):
        assert peer in self.peers
        self._uart.write(bytes((_START, len(message))) + bytes(message))
        self.send_success += 1

    @property
    def read_success(self):
        while not self._waiting and self._uart.in_waiting >= 2:
            if self._uart.read(1)[0] == _START:
                self._waiting.append(Arrival(self._uart.read(self._uart.read(1)[0]) or b""))
                self._heard += 1
        return self._heard

    def read(self):
        return self._waiting.pop() if self._waiting else None

    def deinit(self):
        self._uart.deinit()
