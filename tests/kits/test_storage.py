from binascii import crc32

import pytest

from ligretto.files.flash import Storage
from ligretto_desktop.fakes.nvm import Nvm, PowerCut

CHIPS = ["rp2", "samd", "esp32"]


class ErasesOnlyWhatItWrites(Nvm):
    """Flash that is kinder than any of our chips', on which no cut may lose anything."""

    def __setitem__(self, where, new):
        self.data[where] = b"\xff" * len(new)
        super().__setitem__(where, new)


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("litter", [b"", b"Lg\x02" * 1000])
def test_the_last_save_comes_back_however_many_came_before(chip, litter):
    memory = Nvm(chip)
    memory.data[: len(litter)] = litter
    assert Storage(memory).load() == b""
    for number in range(90):
        payload = bytes([number]) * (number * 211 % 2001)
        Storage(memory).save(payload)
        assert Storage(memory).load() == payload


@pytest.mark.parametrize("size", [500, 1012, 1013])  # the middle one fills a bank exactly
def test_a_memory_of_one_bank_will_do(size):
    memory = bytearray(b"\xff" * 2048)
    for number in range(10):
        Storage(memory).save(bytes([number]) * size)
        assert (Storage(memory).load(), len(memory)) == (bytes([number]) * size, 2048)


def test_a_save_is_one_write_and_seldom_an_erase():
    memory = Nvm()
    for number in range(100):
        for _ in range(2):
            Storage(memory).save(bytes([number]) * 100)
    assert (memory.writes, memory.erases) == (100, 4)


def saves_lost(memory, size, cut_after):
    """Of 60 cut saves, how many take the one before with them."""
    lost = 0
    for number in range(60):
        Storage(memory).save(bytes([number]) * size)
        whole, memory.cut_after = bytes(memory.data), cut_after
        with pytest.raises(PowerCut):
            Storage(memory).save(b"?" * size)
        lost += Storage(memory).load() != bytes([number]) * size
        memory.data[:] = whole
    return lost


@pytest.mark.parametrize("cut_after", [0, 5, 100])
@pytest.mark.parametrize("size", [260, 1012, 1200])
def test_no_write_covers_the_save_before(size, cut_after):
    assert saves_lost(ErasesOnlyWhatItWrites(), size, cut_after) == 0


def test_on_an_rp2040_only_a_cut_in_an_erase_loses_it():
    assert saves_lost(Nvm(), 260, 100) == 7


def test_saving_goes_on_after_a_cut():
    memory = Nvm()
    Storage(memory).save(b"first")
    memory.cut_after = 9
    with pytest.raises(PowerCut):
        Storage(memory).save(b"later")
    Storage(memory).save(b"third")
    assert (Storage(memory).load(), memory.erases) == (b"third", 0)


def test_a_record_of_version_1_opens_until_there_is_a_later_one():
    memory, record = Nvm(), b"Lg\x01\x04\x00Anna"
    memory[:13] = record + crc32(record).to_bytes(4, "little")
    assert Storage(memory).load() == b"Anna"
    Storage(memory).save(b"Ben")
    assert Storage(memory).load() == b"Ben"


@pytest.mark.parametrize("at", range(17))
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
    with pytest.raises(ValueError, match="2000"):
        Storage(Nvm()).save(bytes(2001))
