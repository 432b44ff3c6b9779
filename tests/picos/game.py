"""The deployed game on emulated Picos. What the table holds is learnt by listening to its wires."""

from ligretto.links.framing import FramedLink
from ligretto_core.match import PLAYING
from ligretto_core.rules import STACK, WASTE
from ligretto_core.table import packets
from ligretto_core.table.snapshots import Receiver
from tests.picos.rig import Picos, deploy


def drive(folder, *options, **settings):
    return deploy(folder, "pico_lcd13", *options, **settings)


class _Tap:
    """A receive-only port on one wire."""

    def __init__(self):
        self.waiting = bytearray()
        self.link = FramedLink(self, sender=0, hops=0)

    @property
    def in_waiting(self):
        return len(self.waiting)

    def readinto(self, buffer):
        size = min(len(buffer), len(self.waiting))
        buffer[:size] = self.waiting[:size]
        del self.waiting[:size]
        return size


class Game(Picos):
    def __init__(self, *drives, **options):
        super().__init__(*drives, **options)
        self.match = None
        self.serials = {}  # by chip
        self.on_wire = self._overhear
        self._taps = [_Tap() for _ in drives]
        self._receiver = Receiver([])

    def _overhear(self, chip, data):
        tap, packet = self._taps[chip], packets.Packet()
        tap.waiting += data
        while size := tap.link.receive_into(packet.data, 0):
            packet.open(size)
            if self._is_own(tap):
                self.serials[chip] = packet.sender
                self._follow(packet)

    @staticmethod
    def _is_own(tap):
        return tap.link._bytes[2] == 16  # no hop has been used up

    def _follow(self, packet):
        if packet.kind == packets.PIECE:
            self.match = self._receiver.take(packet, int(self.ms)) or self.match
        elif packet.kind == packets.MOVES and self.match and packet.identity == self.match.identity:
            packet.at += 8
            count = packet.read(3)
            while packet.at < packet.end:
                move = packet.read(4)
                if count == self.match.count:
                    self.match.apply(move)
                count += 1

    @property
    def phase(self):
        return self.match.phase if self.match else None

    def seat(self, chip):
        return self.match.seat_of(self.match.members.index(self.serials[chip]))

    def referee(self):
        serial = self.match.members[self.match.term % 16]
        return next(chip for chip in self.chips if self.serials[chip] == serial)

    def fitting(self, chip):
        """The first place whose card this chip's player could play, or None."""
        cards, seat = self.match.round, self.seat(chip)
        places = (place for place in range(WASTE + 1) if cards.fits(cards.top(seat, place)))
        return next(places, None) if self.phase == PLAYING else None

    def move_to(self, chip, place):
        for key in ["down"] if place == WASTE else ["up"] + ["right"] * (place - STACK):
            self.press(chip, key, 15, 25)
