"""Each radio's share of the air, in the simulator, while `hard` bots play on every device."""

from ligretto_core.match import PLAYING
from ligretto_desktop.sim.matches import bot_table

MINUTES = 5


def airtime(_folder):
    for link, players in (("espnow", 12), ("rfm69", 4)):
        simulation = bot_table(players, link, False, seed=0)
        simulation.run(1000)
        table, medium = simulation.devices[0].table, simulation.medium
        shares = []
        for _ in range(60 * MINUTES):
            before, playing = medium.airtime_ms, table.match.phase == PLAYING
            simulation.run(1000)
            shares += [(medium.airtime_ms - before) / 1000] * playing
        share = f"{sum(shares) / len(shares):.1%}, and {max(shares):.1%} in the busiest second"
        yield f"Airtime in play, {players} on {link} (simulated)", share
