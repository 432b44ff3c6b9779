"""Strict stand-ins for a board's serial ports and pins."""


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
