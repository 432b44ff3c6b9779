import sys
from random import Random

import pytest

from ligretto.links import espnow_radio
from ligretto_desktop.sim.media import make_medium
from ligretto_desktop.sim.media.espnow_air import EspNow
from tests.links.fakes import Pin
from tests.links.traffic import Bench, chatter, drain, packet

HELLO = packet(b"hello")


@pytest.fixture
def espnow():
    medium = make_medium("espnow", 2, Random(0), harsh=False)
    return Bench([medium.power_on(0), medium.power_on(1)], medium.advance), medium


def test_espnow_opens_from_the_module_and_says_when_there_is_none(espnow, monkeypatch):
    bench, medium = espnow
    monkeypatch.setitem(sys.modules, "espnow", medium.ports[0])
    assert "Already running" in espnow_radio.open_link().trouble
    bench.links[0].close()
    drain(bench.links[0])
    bench.links[0] = espnow_radio.open_link()
    bench.send(0, HELLO)
    bench.expect([[], [HELLO]])
    monkeypatch.setitem(sys.modules, "espnow", None)
    assert "no ESP-NOW" in espnow_radio.open_link().trouble


def test_espnow_is_rebuilt_when_every_read_raises(espnow):
    bench, medium = espnow
    medium.ports[1].radio.wedged = True
    bench.run(1)
    bench.send(0, HELLO)
    bench.send(1, packet(b"still here"))
    bench.expect([[packet(b"still here")], [HELLO]])
    assert (bench.links[1].restarts, bench.links[1].trouble) == (1, "")


def test_espnow_restarts_seldom_if_that_does_not_help(espnow):
    bench, medium = espnow
    for _ in range(1000):
        if medium.ports[1].radio is not None:
            medium.ports[1].radio.wedged = True
        bench.run(1)
    assert bench.links[1].restarts == 4
    assert "restarting" in bench.links[1].trouble
    bench.run(250)
    bench.send(0, HELLO)
    bench.expect([[], [HELLO]])


def test_espnow_never_fills_the_queue_that_blocks(espnow):
    bench, medium = espnow
    taken = [bench.links[0].send(memoryview(HELLO), bench.now) for _ in range(50)]
    assert (sum(taken), medium.ports[0].blocked_ms) == (4, 0)


def test_espnow_restarts_when_its_sends_never_finish(espnow, monkeypatch):
    bench, _ = espnow
    monkeypatch.setattr(EspNow, "send_success", 0)
    for _ in range(1100):
        bench.links[0].send(memoryview(HELLO), bench.now)
        bench.run(1)
    assert (bench.links[0].restarts, len(bench.heard[1])) == (1, 8)


def test_espnow_restarts_after_a_send_fails(espnow):
    bench, medium = espnow
    medium.ports[0].radio.peers.clear()
    assert not bench.links[0].send(memoryview(HELLO), bench.now)
    assert "0x3069" in bench.links[0].trouble
    bench.send(0, HELLO)
    bench.expect([[], [HELLO]])


def test_espnow_drops_a_strangers_flood_a_bite_at_a_time(espnow):
    bench, medium = espnow
    for _ in range(100):
        medium.transmit(0, packet(bytes(246)))
    medium.advance(1000)
    assert bench.links[1].receive_into(bytearray(60), 0) == 0
    assert len(medium.ports[1].radio.waiting) == 15 - 8
    drain(bench.links[1])
    assert bench.links[1].dropped == 100


def test_rfm69_names_a_missing_chip_and_gives_its_pins_back(boards):
    pins = Pin(), Pin()
    assert "No RFM69" in boards.rfm69(version=0x12, pins=pins)[0].trouble
    link, chip = boards.rfm69(pins=pins)
    assert link.trouble == ""
    link.close()
    assert (chip.mode, pins[0].claimed, pins[1].claimed) == (chip.SLEEP, False, False)


def test_rfm69_names_an_impossible_band(boards):
    assert "2400 MHz" in boards.rfm69(2400)[0].trouble


def test_rfm69_polling_never_stops_the_receiver(boards):
    link, chip = boards.rfm69()
    changes = chip.mode_changes
    Bench([link]).run(50)
    assert (chip.mode, chip.mode_changes) == (chip.RECEIVE, changes)


def test_rfm69_reads_before_it_talks(boards):
    bench = Bench([boards.rfm69()[0], boards.rfm69()[0]])
    bench.send(0, HELLO)
    bench.send(1, packet(b"reply"))
    bench.expect([[packet(b"reply")], [HELLO]])


def test_rfm69_waits_for_a_busy_channel_but_not_for_ever(boards):
    link, chip = boards.rfm69()
    chip.registers[0x24] = 100
    bench = Bench([link])
    assert [link.send(memoryview(HELLO), bench.now) for _ in range(5)] == [True] * 4 + [False]
    bench.run(39)
    assert chip.sent == 0
    bench.run(300)
    assert chip.sent == 4


@pytest.mark.parametrize(("band", "channel"), [(433, 433), (868, 868), (915, 922), (920, 920)])
def test_rfm69_tables_do_not_hear_each_other(boards, band, channel):
    bench = Bench([boards.rfm69(band)[0] for _ in range(3)])
    for link, table in zip(bench.links, (7, 7, 0)):
        link.tune(table)
    bench.run(1)
    bench.send(0, HELLO)
    bench.expect([[], [HELLO], []])
    assert [chip.megahertz for chip in boards.air] == [channel, channel, band]


def test_rfm69_that_stops_answering_is_named_rested_and_tried_again(monkeypatch):
    medium = make_medium("rfm69", 2, Random(0), harsh=False)
    bench = Bench([medium.power_on(0), medium.power_on(1)], medium.advance)
    calls = []

    def stuck():
        calls.append(bench.ms)
        raise TimeoutError("Operation Mode failed to set.")

    monkeypatch.setattr(medium.ports[0], "idle", stuck)
    bench.send(0, HELLO)
    bench.run(6000)
    assert (calls, bench.links[0].trouble) == ([0, 5000], "The radio doesn't answer")
    monkeypatch.undo()
    bench.run(4000)
    bench.send(0, HELLO)
    bench.expect([[], [HELLO]])


@pytest.mark.parametrize(("band", "least"), [(915, 0.85), (868, 0.5)])
def test_six_rfm69_tables_share_a_room(band, least):
    medium = make_medium("rfm69", 24, Random(0), harsh=False)
    medium.megahertz = band
    outcome = chatter(medium, 5, table_size=4)
    assert outcome.strays == 0
    assert outcome.delivered > least
