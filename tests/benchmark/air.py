"""Each radio's share of the air, in the simulator, while `hard` bots play on every device."""

from ligretto_core.match import LOBBY, PLAYING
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
    for band in (433, 868):
        for players in (4, 12):
            lobby, play = (busiest_radio(band, players, playing) for playing in (False, True))
            yield (
                f"Duty of the busiest of {players} RFM69s on {band} (simulated)",
                f"{play:.1%} in play, {lobby:.1%} in the lobby",
            )


def busiest_radio(band, players, playing, seconds=60 * MINUTES):
    """The greatest share of the time for which any one RFM69 sends, in play or in the lobby."""
    simulation = bot_table(players, "rfm69", False, seed=0)
    medium = simulation.medium
    medium.megahertz = band
    for device in simulation.devices:
        device.seats_wanted = players if playing else 0
        device.autoplay *= playing
    simulation.run(5000)
    counted = []
    for _ in range(10 * seconds):
        before = list(medium.airtime_ms_of)
        phase = simulation.devices[0].table.match.phase
        simulation.run(1000)
        if phase == (PLAYING if playing else LOBBY):
            counted.append([now - then for now, then in zip(medium.airtime_ms_of, before)])
        if len(counted) == seconds:
            return max(map(sum, zip(*counted))) / (1000 * seconds)
    raise AssertionError("the table spent too little time in that phase")
