"""Strict stand-ins for a board's serial ports, and for the RFM69 chip behind Adafruit's driver.

The fakes of `espnow` and of the RFM69 library are the simulator's own, in `sim/media`.
"""


class WouldBlock(AssertionError):
    """A real port would have held the game up here."""


class Uart:
    """`busio.UART`. What is written goes to `next.arrive`."""

    def __init__(self, tx, rx, *, baudrate=9600, timeout=1, receiver_buffer_size=64):
        if receiver_buffer_size & (receiver_buffer_size - 1):
            raise ValueError("SAMD51 needs a power of two")
        self.baudrate = baudrate
        self.timeout = timeout
        self.size = receiver_buffer_size
        self.buffer = bytearray()
        self.written = bytearray()
        self.next = None
        self.reads = 0
        self.open = True

    def arrive(self, data):
        self.buffer += data[: self.size - len(self.buffer)]  # new bytes are lost, in silence

    @property
    def in_waiting(self):
        self._check()
        return len(self.buffer)

    def readinto(self, into):
        self.reads += 1
        count = min(len(into), self.in_waiting)
        if count < len(into) and self.timeout != 0:
            raise WouldBlock
        into[:count] = self.buffer[:count]
        del self.buffer[:count]
        return count or None

    def write(self, data):
        self._check()
        self.written += data
        if self.next:
            self.next.arrive(bytes(data))
        return len(data)

    def deinit(self):
        self.open = False

    def _check(self):
        if not self.open:
            raise ValueError("Object has been deinitialized")


class UsbSerial:
    """`usb_cdc.data` on an RP2040. The computer fills `incoming` and empties `outgoing`."""

    SIZE = 256

    def __init__(self):
        self.timeout = self.write_timeout = None
        self.connected = True
        self.incoming = bytearray()
        self.outgoing = bytearray()

    @property
    def in_waiting(self):
        return min(len(self.incoming), self.SIZE)

    def readinto(self, into):
        count = min(len(into), self.in_waiting)
        if count < len(into) and self.timeout != 0:
            raise WouldBlock
        into[:count] = self.incoming[:count]
        del self.incoming[:count]
        return count

    def write(self, data):
        count = min(len(data), self.SIZE - len(self.outgoing))
        if count < len(data) and self.write_timeout != 0:
            raise WouldBlock
        self.outgoing += data[:count]
        return count


class Pin:
    """`digitalio.DigitalInOut`; here a pin of the board is its own driver."""

    def __init__(self):
        self.value = False
        self.claimed = False

    def claim(self):
        if self.claimed:
            raise ValueError("pin in use")
        self.claimed = True
        return self

    def switch_to_output(self, value=False):
        self.value = value

    def deinit(self):
        self.claimed = False


class Rfm69Chip:
    """The SPI bus, with the chip's registers and FIFO behind it. `air` lists all chips."""

    SLEEP, TRANSMIT, RECEIVE = 0, 3, 4

    def __init__(self, air, version=0x24):
        self.air = air
        air.append(self)
        self.registers = bytearray(128)
        self.registers[0x10] = version
        self.registers[0x24] = 200  # RSSI, in half decibels under a milliwatt
        self.registers[0x27] = 0x80  # the mode is always ready
        self.fifo = bytearray()
        self.sent = 0
        self.mode_changes = 0
        self._address = None

    @property
    def mode(self):
        return self.registers[1] >> 2 & 7

    @property
    def megahertz(self):
        return round(int.from_bytes(self.registers[7:10], "big") * 32 / 2**19, 2)

    @property
    def channel(self):
        return self.megahertz, self.registers[0x2F:0x31]

    def try_lock(self):
        self._address = None
        return True

    def unlock(self):
        self._address = None

    def configure(self, *, baudrate, polarity, phase):
        assert baudrate <= 10_000_000 and polarity == phase == 0

    def write(self, data, *, end=None):
        for byte in data[:end]:
            if self._address is None:
                self._address = byte & 0x7F
            elif self._address == 0:
                if self.registers[0x28] & 4:  # an unread packet is gone
                    self.fifo.clear()
                    self.registers[0x28] = 0
                self.fifo.append(byte)
                assert len(self.fifo) <= 66
            else:
                before = self.mode
                self.registers[self._address] = byte
                self._address += 1
                if self.mode != before:
                    self._enter_mode()

    def readinto(self, into, *, end=None):
        for index in range(len(into) if end is None else end):
            if self._address:
                into[index] = self.registers[self._address]
                self._address += 1
            else:
                into[index] = self.fifo.pop(0)
                if not self.fifo:
                    self.registers[0x28] = 0

    def _enter_mode(self):
        self.mode_changes += 1
        self.registers[0x28] &= ~8
        if self.mode == self.TRANSMIT:
            for chip in self.air:
                if chip.mode == self.RECEIVE and chip.channel == self.channel and not chip.fifo:
                    chip.fifo[:] = self.fifo
                    chip.registers[0x28] = 4  # payload ready
            self.fifo.clear()
            self.sent += 1
            self.registers[0x28] = 8  # packet sent
