import pytest

from ligretto.storage import Storage


class Nvm:
    """`microcontroller.nvm` on an RP2040: writing over anything but 0xFF erases it all."""

    def __init__(self, blank=b"\xff"):
        self.data = bytearray(blank * 4096)
        self.writes = self.erases = 0
        self.power_for = None  # bytes that the next write manages

    def __len__(self):
        return len(self.data)

    def __getitem__(self, where):
        return self.data[where]

    def __setitem__(self, where, new):
        assert len(self.data[where]) == len(new)
        self.writes += 1
        if self.data[where].strip(b"\xff"):
            self.erases += 1
            self.data[:] = b"\xff" * len(self.data)
        new = new[: self.power_for]
        self.data[where.start : where.start + len(new)] = new


@pytest.mark.parametrize("blank", [b"\xff", b"\0", b"L"])
def test_the_last_save_comes_back_however_many_came_before(blank):
    memory = Nvm(blank)
    assert Storage(memory).load() == b""
    for number in range(60):
        payload = bytes([number]) * (number * 211 % 1501)
        Storage(memory).save(payload)
        assert Storage(memory).load() == payload


def test_a_save_is_one_write_and_seldom_an_erase():
    memory = Nvm()
    for number in range(100):
        for _ in range(2):
            Storage(memory).save(bytes([number]) * 100)
    assert (memory.writes, memory.erases) == (100, 5)


@pytest.mark.parametrize("cut_after", range(14))
def test_a_cut_write_leaves_the_earlier_save(cut_after):
    memory = Nvm()
    storage = Storage(memory)
    storage.save(b"first")
    memory.power_for = cut_after
    storage.save(b"later")
    assert storage.load() == b"first"
    memory.power_for = None
    storage.save(b"third")
    assert storage.load() == b"third"


@pytest.mark.parametrize("at", range(14))
def test_any_damaged_byte_gives_the_defaults(at):
    memory = Nvm()
    Storage(memory).save(b"Anna!")
    memory.data[at] ^= 0x10
    assert Storage(memory).load() == b""


def test_a_board_with_no_memory_forgets():
    storage = Storage(None)
    storage.save(b"Anna")
    assert storage.load() == b""


def test_too_much_is_refused():
    with pytest.raises(ValueError, match="1500"):
        Storage(Nvm()).save(bytes(1501))
