"""Handhelds side by side in one process."""

from __future__ import annotations

from collections import deque

from ligretto_core.link import PACKET_MAX, Link, intact

INBOX_MAX = 512


class Hub:
    def __init__(self) -> None:
        self._links: list[_HubLink] = []

    def join(self) -> Link:
        link = _HubLink(self._links)
        self._links.append(link)
        return link


class _HubLink(Link):
    name = "local"

    def __init__(self, everyone: list[_HubLink]) -> None:
        self._everyone = everyone
        self._inbox: deque[bytes] = deque()

    def send(self, packet: memoryview, now: int) -> bool:
        copy = bytes(packet)
        sound = len(copy) <= PACKET_MAX and intact(copy)
        for link in self._everyone:
            if link is self:
                continue
            if sound and len(link._inbox) < INBOX_MAX:
                link._inbox.append(copy)
            else:
                link.dropped += 1
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if not self._inbox:
            return 0
        packet = self._inbox.popleft()
        buffer[: len(packet)] = packet
        return len(packet)

    def close(self) -> None:
        if self in self._everyone:
            self._everyone.remove(self)
        self._everyone = []
