"""How the simulated links cope with a table's traffic: `python tests/links/bench_media.py`."""

import sys
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT), str(ROOT / "lib")]

from ligretto_desktop.sim.media import make_medium  # noqa: E402
from tests.links.traffic import chatter  # noqa: E402

SECONDS = 60


def report(name, players, tables=1, megahertz=868):
    medium = make_medium(name, players * tables, Random(0), harsh=False)
    medium.megahertz = megahertz
    outcome = chatter(medium, SECONDS, players)
    median, p95 = (outcome.delays[len(outcome.delays) * share // 100] for share in (50, 95))
    busy = medium.airtime_ms / (SECONDS * 1000) / (players if name == "uart" else 1)
    band = f" at {megahertz} MHz" if tables > 1 else ""
    print(
        f"{name}, {tables} x {players} players{band}: {outcome.delivered:.1%} arrive,"
        f" in {median} ms (p95 {p95}); busy {busy:.1%}"
    )


if __name__ == "__main__":
    for link in ("uart", "espnow", "rfm69"):
        report(link, 4)
        report(link, 12)
    report("rfm69", 4, tables=6, megahertz=915)
    report("rfm69", 4, tables=6, megahertz=868)
