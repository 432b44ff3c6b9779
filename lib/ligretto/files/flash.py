"""Keeps a few bytes over a power cut, in the chip's non-volatile memory.

Each save goes into the blank space after the one before. When a bank is full the other is started,
so no write ever covers the latest save. docs/kits.md says how safe that is on each chip.

    record = "Lg", 2, payload length (2 bytes), count of saves (3), payload, CRC-32 of all that (4)

A record of version 1 has no count, and is older than any that has.
"""

from __future__ import annotations

from binascii import crc32

from ligretto_core.link import CHECKSUM_BYTES, intact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PAYLOAD_MAX = 2000
_MARK = b"Lg\x02"
_HEAD_BYTES = {b"Lg\x01": 5, _MARK: 8}
_BANK_BYTES = 2048
_BLANK = b"\xff"


class Storage:
    def __init__(self, memory: Any) -> None:
        self._memory = memory

    def load(self) -> bytes:
        """The last whole save, or nothing."""
        return self._last_save()[2]

    def save(self, payload: bytes) -> None:
        """Writing stops the chip for a moment, so do it between rounds."""
        if len(payload) > PAYLOAD_MAX:
            raise ValueError("a save holds at most 2000 bytes")
        count, end, saved = self._last_save()
        if self._memory is None or saved == payload:
            return
        record = _MARK + len(payload).to_bytes(2, "little") + (count + 1).to_bytes(3, "little")
        record += payload
        record += crc32(record).to_bytes(CHECKSUM_BYTES, "little")
        other_bank = _BANK_BYTES if 0 < end <= _BANK_BYTES <= len(self._memory) // 2 else 0
        for at in (end, other_bank):
            if at % _BANK_BYTES + len(record) <= _BANK_BYTES and self._blank(at, len(record)):
                self._memory[at : at + len(record)] = record
                return
        try:
            bank = bytearray(_BANK_BYTES)
            for at in range(_BANK_BYTES):  # MicroPython can't multiply a bytearray
                bank[at] = record[at] if at < len(record) else _BLANK[0]
        except MemoryError:  # then the next save must erase too
            bank = bytearray(record)
        self._memory[other_bank : other_bank + len(bank)] = bank

    def _last_save(self) -> tuple[int, int, bytes]:
        """The latest intact record's count, where it ends, and its payload."""
        last = (0, 0, b"")
        for at in (0, _BANK_BYTES) if self._memory is not None else ():
            while head_bytes := _HEAD_BYTES.get(self._read(at, 3)):
                head = self._read(at, head_bytes)
                size = min(int.from_bytes(head[3:5], "little"), PAYLOAD_MAX)
                record = self._read(at, head_bytes + size + CHECKSUM_BYTES)
                if not intact(record):
                    break
                at += len(record)
                count = int.from_bytes(head[5:], "little")
                last = max(last, (count, at, record[head_bytes:-CHECKSUM_BYTES]))
        return last

    def _blank(self, at: int, size: int) -> bool:
        return self._read(at, size) == _BLANK * size

    def _read(self, at: int, size: int) -> bytes:
        end = min(at + size, 2 * _BANK_BYTES, len(self._memory))
        return bytes(self._memory[at:end]) if at < end else b""
