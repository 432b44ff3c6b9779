"""Measures, in simulated time, how soon play goes on after a power cut."""

from ligretto_core.match import PLAYING
from ligretto_desktop.sim.matches import bot_table
from ligretto_desktop.sim.media import MEDIA
from ligretto_desktop.sim.simulation import BOOT_MS, Simulation

SEEDS = range(20)


def wait_until_all_play(simulation: Simulation, after_term: int) -> int:
    """Milliseconds until every device that is on can play, up to date and in a later term."""
    began = simulation.now
    tables = [device.table for device in simulation.devices if device.on]
    simulation.run(
        60_000,
        lambda: all(
            table.match.term > after_term
            and table.match.phase >= PLAYING
            and not (table.player.cut_off or table.behind)
            for table in tables
        ),
    )
    return simulation.now - began


def cut_the_referee(players: int, link: str, seed: int) -> tuple[int, int]:
    simulation = bot_table(players, link, False, seed)
    simulation.run(1000)
    wait_until_all_play(simulation, 0)
    simulation.run(1000 + simulation.rng.randrange(1000))
    referee = next(device for device in simulation.devices if device.table.is_referee)
    simulation.power_off(referee.index)
    can_go_on = link != "uart" and players > 2
    takeover = wait_until_all_play(simulation, referee.table.match.term) if can_go_on else 0
    simulation.run(BOOT_MS)
    simulation.power_on(referee.index)
    return takeover, wait_until_all_play(simulation, 0)


def main() -> None:
    print("link    players  others play on  it is back  (the worst of 20, ms)")
    for link in MEDIA:
        for players in (2, 4, 12):
            times = [cut_the_referee(players, link, seed) for seed in SEEDS]
            takeover, back = map(max, zip(*times, strict=True))
            print(f"{link:<8}{players:>7}{takeover or 'pause':>16}{back:>12}")


if __name__ == "__main__":
    main()
