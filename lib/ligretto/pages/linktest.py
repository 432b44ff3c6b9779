"""Measures the link's loss and round trip, and guesses at the mistake when nothing comes back."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto.screen import signs
from ligretto_core.link import Link, intact
from ligretto_core.protocol import wire
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts

_PINGS = 20
_LAST_ANSWER_TICKS = 5


class Listener(Link):
    """Sits between the table and its link, and notes the answers to our pings."""

    def __init__(self, link: Link, serial: int) -> None:
        self.link = link
        self.name = link.name
        self.sent_at: list[int] = []
        self.round_trips: dict[int, int] = {}
        self.packets = 0
        self._serial = serial
        self._packet = wire.Packet()

    def send(self, packet: memoryview, now: int) -> bool:
        return self.link.send(packet, now)

    def receive_into(self, buffer: bytearray, now: int) -> int:
        size, packet = self.link.receive_into(buffer, now), self._packet
        if size:
            packet.data[:] = buffer
            if intact(packet.first(size)):
                self.packets += 1
                if packet.open(size) and packet.kind == wire.PONG:
                    number, asker = packet.read(2), packet.read(3)
                    if asker == self._serial and number < len(self.sent_at):
                        self.round_trips.setdefault(number, age(now, self.sent_at[number]))
        return size


class LinkTest(Page):
    ticks_ms = 100

    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        self._link = self.table.post.link
        self.confirm()

    def confirm(self) -> None:
        self._listener = Listener(self._link, self.table.copy.serial)
        self.table.post.tune(self._listener, self.choices.table)
        self._link.ring_size = 0
        self._dropped, self._ticks = self._link.dropped, 0

    def close(self) -> None:
        self.table.post.tune(self._link, self.choices.table)

    def tick(self) -> None:
        if self.menus.painting:
            return  # drawing would count as the link's time
        self._ticks += 1
        table, sent_at = self.table, self._listener.sent_at
        if len(sent_at) < _PINGS:
            table.post.begin(wire.PING).write(len(sent_at), 2)
            sent_at.append(self.menus.now)
            table.post.send(self.menus.now)

    def heading(self) -> tuple[str, str]:
        return (self.say("Link"), self._link.name)

    def lines(self) -> list[Line]:
        say, times = self.say, sorted(self._listener.round_trips.values())
        if self._ticks < _PINGS + _LAST_ANSWER_TICKS:
            return [Line(say("One moment..."))]
        if not times:
            return self.warning(say(self._link.trouble) or self._hint())
        return [
            Line(signs.TICK + say("It works")),
            Line(say("Lost"), "%d%%" % (100 - 100 * len(times) // _PINGS)),
            Line(say("Round trip"), "%d ms" % times[len(times) // 2]),
        ]

    def footer(self) -> Prompts:
        return ((keys.A, self.say("again")), (keys.B, self.say("back")))

    def _hint(self) -> str:
        say, link = self.say, self._link
        if self.other_version():
            return say("A device here has another version. Update both.")
        if link.name == "uart" and link.ring_size == 1:
            return say("Our TX is wired to our own RX.")
        if link.name == "uart" and not link.ring_size:
            if link.dropped > self._dropped:
                return say("Only noise arrives. Are the grounds joined?")
            if self._listener.packets:
                return say("Others don't hear us. Check our TX wire.")
            return say("Silence. TX must go to RX, not TX. Are all on?")
        if link.name == "rfm69":
            return say("No answer. Same band and table? Antenna fitted?")
        return say("No answer. Is another one on, at the same table?")
