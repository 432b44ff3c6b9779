"""Keeps a few bytes over a power cut, in the chip's non-volatile memory.

Each save goes into the blank space after the one before, so a cut write leaves the earlier
save, and an RP2040 needn't erase its flash. When the space runs out, it starts again.

    record = "Lg", version, payload length (2 bytes), payload, CRC-32 of all that (4 bytes)
"""

from __future__ import annotations

from binascii import crc32

from ligretto_core.link import CHECKSUM_BYTES, intact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PAYLOAD_MAX = 1500
_MARK = b"Lg\x01"
_HEAD_BYTES = 5
_AREA_BYTES = 2048
_BLANK = b"\xff"


class Storage:
    def __init__(self, memory: Any) -> None:
        self._memory = memory

    def load(self) -> bytes:
        """The last whole save, or nothing."""
        return self._last_save()[0]

    def save(self, payload: bytes) -> None:
        """Writing stops the chip for a moment, so do it between rounds."""
        if len(payload) > PAYLOAD_MAX:
            raise ValueError("a save holds at most 1500 bytes")
        if self._memory is None:
            return
        saved, end = self._last_save()
        if saved == payload:
            return
        record = _record(bytes(payload))
        if self._read(end, len(record)) != _BLANK * len(record):
            try:
                area = bytearray(_BLANK) * _AREA_BYTES
                area[: len(record)] = record
            except MemoryError:  # one blank byte also ends the saves, but the next must erase too
                area = bytearray(record + _BLANK)
            self._memory[0 : len(area)] = area
        else:
            self._memory[end : end + len(record)] = record

    def _last_save(self) -> tuple[bytes, int]:
        """The last of the intact payloads, and where its record ends."""
        saved, end = b"", 0
        while self._memory is not None:
            head = self._read(end, _HEAD_BYTES)
            size = int.from_bytes(head[len(_MARK) :], "little")
            if not head.startswith(_MARK) or size > PAYLOAD_MAX:
                break
            record = self._read(end, _HEAD_BYTES + size + CHECKSUM_BYTES)
            if not intact(record):
                break
            saved, end = record[_HEAD_BYTES:-CHECKSUM_BYTES], end + len(record)
        return saved, end

    def _read(self, at: int, size: int) -> bytes:
        return bytes(self._memory[at : min(at + size, _AREA_BYTES)]) if at < _AREA_BYTES else b""


def _record(payload: bytes) -> bytes:
    body = _MARK + len(payload).to_bytes(2, "little") + payload
    return body + crc32(body).to_bytes(CHECKSUM_BYTES, "little")
