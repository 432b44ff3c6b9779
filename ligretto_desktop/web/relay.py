"""Passes packets among browsers, and between them and this computer's own link.

A WebSocket message is one packet, or one byte: the table that a browser sits at. From then on it
hears no other table. The byte is sent back, which tells the browser that we are still here.
"""

import asyncio
import time
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from ligretto.settings import TABLES
from ligretto_core.link import CHECKSUM_BYTES, PACKET_MAX, Link, intact
from ligretto_core.rules import SEATS_MAX
from ligretto_core.table import packets
from ligretto_desktop.clock import ticks_ms
from ligretto_desktop.errors import warn

CLIENTS_MAX = len(TABLES) * SEATS_MAX
MESSAGES_A_SECOND = 200  # from one browser
BURST = 400  # what a browser may have saved up while its Wi-Fi was away
BACKLOG_BYTES_MAX = 16_384  # for one browser, beyond what the system holds

_POLL_SECONDS = 0.003
_READS_MAX = 64


def table_of(message: bytes) -> int | None:
    """None unless it is a well-formed packet."""
    if not (
        packets.HEADER_BYTES + CHECKSUM_BYTES <= len(message) <= PACKET_MAX and intact(message)
    ):
        return None
    packet, table = packets.Packet(), message[2] & ~packets.ASIDE
    packet.data[: len(message)] = message
    # We can't know another version's sizes, and its neighbours should hear of it.
    shapely = message[1] != packets.VERSION or packet.open(len(message))
    return table if message[0] == packets.MAGIC and table < len(TABLES) and shapely else None


class WebRelay:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._tables: dict[ServerConnection, int | None] = {}

    @property
    def full(self) -> bool:
        return len(self._tables) >= CLIENTS_MAX

    async def attend(self, client: ServerConnection) -> None:
        """Until it leaves, floods us or stalls."""
        allowance, counted_at = float(BURST), time.monotonic()
        try:
            if self.full:  # it has filled up since the handshake
                return
            self._tables[client] = None
            with suppress(ConnectionClosed):
                async for message in client:
                    now = time.monotonic()
                    allowance = min(BURST, allowance + (now - counted_at) * MESSAGES_A_SECOND) - 1
                    counted_at = now
                    if allowance < 0:
                        return
                    if isinstance(message, bytes):
                        self._take(client, message)
        finally:
            self._tables.pop(client, None)
            client.transport.abort()

    async def listen_to_the_link(self) -> None:
        """For ever."""
        buffer, trouble = bytearray(PACKET_MAX), ""
        while True:
            for _ in range(_READS_MAX):
                packet = bytes(buffer[: self._link.receive_into(buffer, ticks_ms())])
                if not packet:
                    break
                self._spread(packet, None)
            if self._link.trouble not in ("", trouble):
                warn(self._link.trouble)
            trouble = self._link.trouble
            await asyncio.sleep(_POLL_SECONDS)

    def _take(self, client: ServerConnection, message: bytes) -> None:
        if len(message) == 1 and message[0] < len(TABLES):
            self._tables[client] = message[0]
            self._send([client], message)
        elif self._spread(message, client):
            self._link.send(memoryview(message), ticks_ms())

    def _spread(self, packet: bytes, sender: ServerConnection | None) -> bool:
        table = table_of(packet)
        if table is not None:
            listening = [each for each, at in self._tables.items() if at in (table, None)]
            self._send([each for each in listening if each is not sender], packet)
        return table is not None

    def _send(self, clients: list[ServerConnection], message: bytes) -> None:
        broadcast([each for each in clients if not each.transport.is_closing()], message)
        for client in clients:
            if client.transport.get_write_buffer_size() > BACKLOG_BYTES_MAX:
                client.transport.abort()
