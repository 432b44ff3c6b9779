"""Saves and links that fail, and saves that are too new."""

import errno
from binascii import crc32

import pytest

from ligretto import languages
from ligretto.files.flash import Storage
from ligretto_core.link import Link
from ligretto_core.match import PLAYING, SCORED
from ligretto_desktop.kits.fakes.nvm import Nvm
from tests.handheld.harness import SCREENS, Room
from tests.handheld.test_returning import ONE_SUIT, blank_memory, restart

MISHAPS = [MemoryError(), OSError(errno.ENOSPC, "Full"), RuntimeError("Unable to write to nvm.")]


class FailingMemory(Nvm):
    error = None

    def __setitem__(self, where, new):
        if self.error:
            raise self.error
        super().__setitem__(where, new)


def win_a_round(room, alone):
    room.lay_out(ONE_SUIT, "Y5")
    alone.press(*"a" * 10)
    room.wait_for(SCORED)


@pytest.mark.parametrize("error", MISHAPS)
def test_a_score_that_cannot_be_saved_is_said_and_tried_until_it_is(error):
    room = Room()
    alone = room.add("240x240", FailingMemory(), bots=1, bot_level="novice")
    room.start_round()
    alone.kit.memory.error = error
    win_a_round(room, alone)
    room.run(5000)
    assert "Not saved" in alone.text()
    alone.kit.memory.error = None
    room.run(2500)
    assert "Not saved" not in alone.text()
    room.switch_off(alone)
    totals = restart(room, alone).table.match.totals()
    assert totals == alone.table.match.totals() and totals[0] == 10


def test_a_choice_that_cannot_be_saved_is_said_and_tried_until_it_is():
    room = Room()
    alone = room.add("240x240", FailingMemory())
    alone.kit.memory.error = MemoryError()
    alone.choose("Table")
    room.run(2500)
    assert "Not saved" in alone.text()
    alone.kit.memory.error = None
    room.run(2500)
    assert "Not saved" not in alone.text()
    room.switch_off(alone)
    assert restart(room, alone).choices.table == 1


def test_an_rp2040_erases_at_a_deal_and_never_at_a_score():
    room, memory = Room(), Nvm()
    alone = room.add(memory=memory, bots=9, bot_level="novice")
    room.start_round()
    for _ in range(7):
        erases, writes = memory.erases, memory.writes
        win_a_round(room, alone)
        assert (memory.erases, memory.writes) == (erases, writes + 1)
        room.run(1000)
        alone.press("a")
        room.wait_for(PLAYING)
    assert 1 <= memory.erases <= 3


def in_frame(version, payload):
    record = b"Lg%c%b\x09\0\0%b" % (version, len(payload).to_bytes(2, "little"), payload)
    return record + crc32(record).to_bytes(4, "little")


@pytest.mark.parametrize(
    "record",
    [
        in_frame(2, b'{"format": 2, "table": 1}\n'),
        in_frame(2, b"\xff\xfe"),
        in_frame(3, b'{"format": 1, "table": 1}\n'),
    ],
)
def test_a_newer_save_is_kept_through_a_round_and_the_player_is_told(record):
    room, memory = Room(), blank_memory()
    Storage(memory).save(b'{"format": 1, "table": 2}\n')
    memory[3900 : 3900 + len(record)] = record
    before = bytes(memory)
    alone = room.add("240x240", memory, bots=1, bot_level="novice")
    assert "too new" in alone.text() and alone.choices.table == 0
    alone.app.handheld.choose("sound", False)
    room.start_round()
    win_a_round(room, alone)
    room.run(2500)
    assert "too new" in alone.text() and memory == before


@pytest.mark.parametrize("language", languages.codes())
@pytest.mark.parametrize("screen", SCREENS)
def test_the_whole_warning_is_in_view_on_the_title(screen, language):
    memory = blank_memory()
    Storage(memory).save(b'{"format": 2}')
    listing = Room().add(screen, memory, language=language).screen.listing
    assert listing.lines[0].kind == "paragraph"
    assert listing.in_view.start == 0 and listing.chosen()


def no_radio():
    link = Link()
    link.trouble = "Try again"
    return link


@pytest.mark.parametrize("error", [OSError, MemoryError, None])
def test_a_link_that_will_not_open_is_said_and_tried_until_it_does(error):
    room, mended = Room(), []
    anna, ben = room.add(name="Anna"), room.add("240x240", name="Ben")

    def open_link(_):
        if error and not mended:
            raise error("Try again")
        return room.hub.join() if mended else no_radio()

    room.switch_off(ben)
    ben.kit.links = (("udp", open_link),)
    ben = room.add(kit=ben.kit, name="Ben")
    anna.press("a")
    ben.press("a")
    room.run(5000)
    assert "Try again" in ben.text()
    mended.append(True)
    room.run_until(lambda: len(anna.table.match.members) == len(ben.table.match.members) == 2)
    assert "Try again" not in ben.text()
