"""Keeps a few bytes over a power cut, in the chip's non-volatile memory.

Each save goes into the blank space after the one before, so a cut write leaves the earlier
save, and an RP2040 needn't erase its flash. When the space runs out, it starts again.

    record = "Lg", version, payload length (2 bytes), payload, CRC-32 of all that (4 bytes)
"""

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PAYLOAD_MAX = 1500
_MARK = b"Lg\x01"
_HEAD_BYTES = 5
_AREA_BYTES = 4096
_BLANK = b"\xff"


class Storage:
    def __init__(self, memory: Any) -> None:
        self._memory = memory

    def load(self) -> bytes:
        """The last whole save, or nothing."""
        return _last_save(self._read())[0]

    def save(self, payload: bytes) -> None:
        """Writing stops the chip for a moment, so do it between rounds."""
        if len(payload) > PAYLOAD_MAX:
            raise ValueError("a save holds at most 1500 bytes")
        area = self._read()
        saved, end = _last_save(area)
        record = _record(bytes(payload))
        if saved == payload or len(record) > len(area):
            return
        if end + len(record) <= len(area) and not area[end:].strip(_BLANK):
            self._memory[end : end + len(record)] = record
        else:
            self._memory[0 : len(area)] = record + _BLANK * (len(area) - len(record))

    def _read(self) -> bytes:
        if self._memory is None:
            return b""
        return bytes(self._memory[0 : min(len(self._memory), _AREA_BYTES)])


def _record(payload: bytes) -> bytes:
    body = _MARK + len(payload).to_bytes(2, "little") + payload
    return body + crc32(body).to_bytes(4, "little")


def _last_save(area: bytes) -> tuple[bytes, int]:
    """The last intact payload, and where its record ends."""
    saved, end = b"", 0
    at = area.find(_MARK)
    while at >= 0:
        start = at + _HEAD_BYTES
        payload = area[start : start + int.from_bytes(area[start - 2 : start], "little")]
        record = _record(payload)
        if area[at : at + len(record)] == record:
            saved, end = payload, at + len(record)
        at = area.find(_MARK, max(end, at + 1))
    return saved, end
