"""What the table asks of a cable or a radio."""

from __future__ import annotations

from binascii import crc32

PACKET_MAX = 60  # the RFM69's limit, kept on every link
CHECKSUM_BYTES = 4
_CRC_OF_AN_INTACT_PACKET = 0x2144DF1C


def intact(packet: bytes | bytearray | memoryview) -> bool:
    """Whether a packet ends in the CRC-32 of the rest, low byte first."""
    # Summing the checksum too gives one fixed, small number, which a board needn't allocate.
    return len(packet) > CHECKSUM_BYTES and crc32(packet) == _CRC_OF_AN_INTACT_PACKET


class Link:
    """Carries packets to every other device, best effort and without waiting.

    This base class is no link at all: a board that plays alone uses it as it is.
    """

    name = "none"
    dropped = 0  # damaged, oversized or overflowing input that the driver threw away
    ring_size = 0  # on a cable: the boards that our last packet to come round went through
    trouble = ""  # why the link isn't working, in words for the player

    def send(self, packet: memoryview, now: int) -> bool:
        """Copy the packet out. False means no room; True doesn't promise delivery."""
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        """Put the next packet in the buffer and return its size, or 0 if nothing has come.

        Every pass of the loop calls this, so a driver also does its own chores here.
        """
        return 0

    def tune(self, table_number: int) -> None:
        """The player has picked table 0 to 7. A radio may then stop hearing the other tables."""

    def close(self) -> None:
        """Give the pins, radio or socket back."""
