"""UDP between processes, which find each other in a multicast group.

On one computer every packet goes to the group, on the loopback interface. On a LAN only hellos
do, and packets go to each peer in turn: Wi-Fi delays multicast and never resends it.
"""

import contextlib
import os
import socket
import sys

from ligretto_core.link import PACKET_MAX, Link, intact
from ligretto_core.ticks import age

DEFAULT_PORT = 47474
LOOPBACK_GROUP = "239.255.76.1"
LAN_GROUP = "239.255.76.2"
MAGIC = b"LGT\x01"  # the last byte is the version of this envelope
HEADER_BYTES = len(MAGIC) + 8
HELLO_MS = 500
FORGET_MS = 10_000
PEERS_MAX = 96
READS_MAX = 32  # from each socket in one call, however much is waiting

Address = tuple[str, int]


class UdpLink(Link):
    name = "udp"

    def __init__(self, lan: bool = False, port: int = DEFAULT_PORT) -> None:
        if not 0 < port < 65536:
            raise ValueError(f"a UDP port is a number from 1 to 65535, not {port}")
        self._lan = lan
        self._group = (LAN_GROUP if lan else LOOPBACK_GROUP, port)
        self._header = MAGIC + os.urandom(HEADER_BYTES - len(MAGIC))
        self._peers: dict[bytes, tuple[Address, int]] = {}  # by header: where, and when heard
        self._sockets: list[socket.socket] = []  # our own, then the group's
        self._chores_at: int | None = None
        self._closed = False
        self._open()

    def send(self, packet: memoryview, now: int) -> bool:
        datagram = self._header + bytes(packet)
        # Until a peer is known, the group is the only way to reach one.
        for address in [address for address, _ in self._peers.values()] or [self._group]:
            self._send_to(datagram, address)
        return True

    def receive_into(self, buffer: bytearray, now: int) -> int:
        if self._chores_at is None or age(now, self._chores_at) >= HELLO_MS:
            self._do_chores(now)
        for source in self._sockets:
            for _ in range(READS_MAX):
                try:
                    datagram, address = source.recvfrom(2048)
                except BlockingIOError:
                    break
                except OSError:  # Windows reports oversized datagrams and vanished peers here
                    self.dropped += 1
                    continue
                if packet := self._unwrap(datagram, address, now):
                    buffer[: len(packet)] = packet
                    return len(packet)
        return 0

    def close(self) -> None:
        self._closed = True
        self._close_sockets()

    def _open(self) -> None:
        interface = "0.0.0.0" if self._lan else "127.0.0.1"
        try:
            for _ in range(2):
                self._sockets.append(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
                self._sockets[-1].setblocking(False)
            own, shared = self._sockets
            own.bind((interface, 0))
            own.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(interface))
            shared.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            with contextlib.suppress(OSError):  # only a wish: room for a window that is dragged
                shared.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
            # Windows can't bind to a group; elsewhere that keeps all other traffic out.
            shared.bind((interface, self._group[1]) if sys.platform == "win32" else self._group)
            membership = socket.inet_aton(self._group[0]) + socket.inet_aton(interface)
            shared.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
            self.trouble = ""
        except OSError as error:
            self._close_sockets()
            where = "the network" if self._lan else "this computer"
            self.trouble = f"Can't use UDP port {self._group[1]} on {where}: {error.strerror}"

    def _close_sockets(self) -> None:
        while self._sockets:
            self._sockets.pop().close()

    def _do_chores(self, now: int) -> None:
        self._chores_at = now
        if not self._sockets and not self._closed:
            self._open()
        if self._lan:
            self._send_to(self._header, self._group)
            for header, (_, heard_at) in list(self._peers.items()):
                if age(now, heard_at) > FORGET_MS:
                    del self._peers[header]

    def _send_to(self, datagram: bytes, address: Address) -> None:
        if not self._sockets:
            return
        try:
            self._sockets[0].sendto(datagram, address)
            self.trouble = ""
        except BlockingIOError:
            pass  # lost, like any other packet
        except OSError as error:
            self.trouble = f"Can't reach the network: {error.strerror}"

    def _unwrap(self, datagram: bytes, address: Address, now: int) -> bytes:
        """The packet in a datagram; nothing for a hello, an echo of our own, or rubbish."""
        header, packet = datagram[:HEADER_BYTES], datagram[HEADER_BYTES:]
        if header == self._header:
            return b""
        ours = len(header) == HEADER_BYTES and header.startswith(MAGIC)
        sound = not packet or (len(packet) <= PACKET_MAX and intact(packet))
        if not (ours and sound and (self._lan or address[0].startswith("127."))):
            self.dropped += 1
            return b""
        if self._lan:
            self._meet(header, address, now)
        return packet

    def _meet(self, header: bytes, address: Address, now: int) -> None:
        if header not in self._peers:
            if len(self._peers) == PEERS_MAX:
                return
            self._send_to(self._header, address)  # so that it needn't wait for our next hello
        self._peers[header] = (address, now)
