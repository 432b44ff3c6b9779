"""Several links as one, so that a laptop both plays and joins up the boards plugged into it."""

from collections import deque
from collections.abc import Sequence

from ligretto_core.link import Link
from ligretto_core.ticks import age

ECHO_MS = 1000  # the same bytes on another link within this time have gone round a loop
REPEAT_MS = 30  # the same bytes on the same link within this time aren't relayed again
REMEMBERED_MAX = 1024
QUEUE_MAX = 64  # for each link; a deal's burst comes faster over UDP than a cable takes it
READS_MAX = 32


class Relay(Link):
    name = "relay"

    def __init__(self, links: Sequence[Link]) -> None:
        self._links = list(links)
        self._queues: list[deque[bytes]] = [deque(maxlen=QUEUE_MAX) for _ in links]
        self._seen: dict[bytes, tuple[int | None, int]] = {}  # from which link, and when
        self._turn = 0
        self._overflowed = 0

    def send(self, packet: memoryview, now: int) -> bool:
        # One stuck cable mustn't hold up the others, so refuse only when all are full.
        if self._queues and all(len(queue) == QUEUE_MAX for queue in self._queues):
            return False
        self._spread(bytes(packet), None, now)
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        self._flush(now)
        size = self._next_packet(buffer, now)
        self.dropped = self._overflowed + sum(link.dropped for link in self._links)
        self.trouble = "; ".join(link.trouble for link in self._links if link.trouble)
        return size

    def tune(self, table_number: int) -> None:
        for link in self._links:
            link.tune(table_number)

    def close(self) -> None:
        for link in self._links:
            link.close()

    def _next_packet(self, buffer: bytearray, now: int) -> int:
        for _ in self._links:
            self._turn = source = (self._turn + 1) % len(self._links)  # a flood gets one turn
            for _ in range(READS_MAX):
                size = self._links[source].receive_into(buffer, now)
                if not size:
                    break
                packet = bytes(buffer[:size])
                first_source, then = self._seen.get(packet, (source, now - ECHO_MS))
                if first_source != source and age(now, then) < ECHO_MS:
                    continue
                if age(now, then) >= REPEAT_MS:
                    self._spread(packet, source, now)
                return size
        return 0

    def _spread(self, packet: bytes, source: int | None, now: int) -> None:
        self._seen.pop(packet, None)
        self._seen[packet] = (source, now)
        if len(self._seen) > REMEMBERED_MAX:
            del self._seen[next(iter(self._seen))]
        for index, queue in enumerate(self._queues):
            if index != source:
                self._overflowed += len(queue) == QUEUE_MAX  # which drops its oldest
                queue.append(packet)
        self._flush(now)

    def _flush(self, now: int) -> None:
        for index, queue in enumerate(self._queues):
            while queue and self._links[index].send(memoryview(queue[0]), now):
                queue.popleft()
