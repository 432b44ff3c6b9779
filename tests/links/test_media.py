from random import Random

import pytest

from ligretto_desktop.sim.media import MEDIA, make_medium
from tests.links.traffic import Bench, chatter, packet

HELLO = packet(b"hello")
every_medium = pytest.mark.parametrize("name", MEDIA)


def table(name, devices=3, harsh=False):
    medium = make_medium(name, devices, Random(5), harsh)
    return medium, Bench([medium.power_on(index) for index in range(devices)], medium.advance)


def test_an_unknown_medium_is_named():
    with pytest.raises(ValueError, match=r"'pigeon'.*uart"):
        make_medium("pigeon", 2, Random(0), False)


@every_medium
def test_a_seed_repeats_and_another_differs(name):
    runs = [chatter(make_medium(name, 3, Random(seed), True), 3) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@every_medium
def test_skipping_to_wake_at_misses_nothing(name):
    lazy, eager = (
        chatter(make_medium(name, 3, Random(4), False), 4, every_ms=every_ms)
        for every_ms in (False, True)
    )
    assert lazy == eager
    assert lazy.delivered > 0.85


@every_medium
def test_an_idle_medium_wakes_nobody_even_after_faults(name):
    medium = make_medium(name, 4, Random(3), True)
    assert chatter(medium, 5).strays == 0
    assert [medium.wake_at(index) for index in range(4)] == [None] * 4


@pytest.mark.parametrize(("name", "ms"), [("uart", 5.82), ("rfm69", 4.67), ("espnow", 1.02)])
def test_a_full_packet_takes_its_real_time(name, ms):
    medium, bench = table(name, 2)
    bench.send(0, packet(bytes(56)))
    assert round(medium.airtime_ms, 2) == ms
    assert ms < medium.wake_at(1) < ms + 3


@pytest.mark.parametrize("name", ["espnow", "rfm69", "udp"])
@pytest.mark.parametrize("one_way", [False, True])
def test_partitions(name, one_way):
    medium, bench = table(name)
    medium.partition([0], one_way)
    bench.send(0, HELLO)
    bench.expect([[], [], []])
    bench.send(1, HELLO)
    bench.expect([[HELLO] if one_way else [], [], [HELLO]])
    medium.mend()
    bench.send(0, HELLO)
    bench.expect([[], [HELLO], [HELLO]])


def test_a_ring_stops_at_a_cut_wire_or_a_dead_board():
    medium, bench = table("uart")
    medium.partition([1], one_way=True)
    bench.send(0, HELLO)
    bench.expect([[], [HELLO], []])
    medium.mend()
    medium.power_off(1)
    bench.send(0, HELLO)
    bench.expect([[], [], []])
    bench.links[1] = medium.power_on(1)
    bench.send(0, HELLO)
    bench.expect([[], [HELLO], [HELLO]])


@pytest.mark.parametrize(
    ("name", "holds"), [("uart", 30), ("espnow", 56), ("rfm69", 1), ("udp", 256)]
)
def test_a_stalled_device_keeps_only_what_its_buffer_holds(name, holds):
    _, bench = table(name, 2)
    stalled = bench.links.pop()
    for _ in range(300):
        bench.send(0, packet(bytes(56)))
    bench.run(200)
    bench.links.append(stalled)
    bench.expect([[], [packet(bytes(56))] * holds])


def test_rfm69s_that_talk_at_once_ruin_both_packets():
    _, bench = table("rfm69")
    bench.send(0, packet(bytes(56)))
    bench.send(1, packet(bytes(56)))
    bench.expect([[], [], []])


@every_medium
def test_harsh_loses_packets_until_it_is_healed(name):
    medium = make_medium(name, 2, Random(3), True)
    harsh = chatter(medium, 9)
    assert harsh.delivered == pytest.approx(1 - medium.faults.loss, abs=0.08)
    assert (harsh.copies > 0) == (harsh.delays[-1] > 100) == (name in ("espnow", "udp"))
    medium = make_medium(name, 2, Random(3), True)
    medium.heal()
    healed = chatter(medium, 9)
    assert healed.copies == 0
    assert healed.delivered > max(0.95, harsh.delivered)


def test_harsh_partitions_come_and_go():
    medium = make_medium("udp", 4, Random(0), True)
    states = ""
    for now in range(0, 3_600_000, 250):
        medium.advance(now)
        states += "x" if medium.partitioned else " "
    spells = [len(spell) * 250 for spell in states.split()]
    assert 60 < len(spells) < 130
    assert min(spells) >= 500
    assert max(spells) == 25_000
