"""The table's own share of the time, with drawing left out."""

from statistics import median

from tests.benchmark.inside import probed
from tests.picos.game import drive
from tests.picos.rig import Picos


def without_a_screen(folder):
    probed(drive(folder), "table.py")
    both = _found(folder, "two")
    plays = [abs(one - other) / 1000 for one, other in zip(*(each["times"] for each in both))]
    yield "A play, to the neighbour's view", f"median {median(plays):.1f}, most {max(plays):.1f} ms"
    yield "Idle time in steps over 1.5 ms", f"{max(each['slow_share'] for each in both):.1%}"
    yield "Allocated in an idle second", f"{max(each['allocated'] for each in both)} B"
    for part, when in (("busy", "in play"), ("jam", "through a jam")):
        longest = max(each["longest"] for each in _found(folder, part))
        yield f"Longest step with twelve seats, {when}", f"{longest / 1000:.1f} ms"


def _found(folder, part):
    (folder / "part.txt").write_text(part)
    with Picos(folder, folder) as picos:
        picos.wait_for("found")
        return [picos.log(chip, "found")[0] for chip in picos.chips]
