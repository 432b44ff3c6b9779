import json
from pathlib import Path

import pytest

from ligretto_core.chance import Chance
from ligretto_desktop import sources
from tests.runtimes import micropython

EXAMPLES = Path(__file__).parents[1] / "records" / "examples"

REPLAY = """
import json
from ligretto_core import cards
from ligretto_core.rules import ROW, STACK, WASTE, Round, winners

def place(word):
    return STACK if word == "stack" else WASTE if word == "waste" else ROW + int(word[3:])

def make(table, words):
    if len(words) == 1:
        return getattr(table, words[0])()
    return getattr(table, words[1])(int(words[0]), *[place(word) for word in words[2:]])

record = json.load(open("/lib/record.json"))
seats = range(len(record["rounds"][0]["decks"]))
rounds, totals = [], [0 for seat in seats]
for recorded in record["rounds"]:
    table = Round(len(seats), record["variant"])
    for seat in seats:
        table.deal(seat, bytes([cards.parse(name) for name in recorded["decks"][seat].split()]))
    refused = [n for n, move in enumerate(recorded["moves"]) if not make(table, move.split())]
    rounds.append({
        "refused": refused,
        "over": table.over,
        "centre": [table.in_centre(seat) for seat in seats],
        "stack": [table.in_stack(seat) for seat in seats],
        "scores": [table.score(seat) for seat in seats],
    })
    totals = [totals[seat] + table.score(seat) for seat in seats]
won = winners(totals, len(rounds), record.get("round_limit", 0))
print(json.dumps({"rounds": rounds, "totals": totals, "winners": won}))
"""


@pytest.mark.parametrize("name", ["two-players-match", "three-players-variant", "twelve-players"])
def test_the_example_records_give_their_results(name):
    printed = micropython.run(REPLAY, {"record.json": (EXAMPLES / f"{name}.json").read_text()})
    assert json.loads(printed) == json.loads((EXAMPLES / f"{name}.result.json").read_text())


def test_a_seed_deals_the_same_cards_as_on_the_desktop():
    seeds = [b"", b"a", bytes(8), b"\xff" * 8, *(b"seed %d" % n for n in range(30))]
    printed = micropython.run(
        "from ligretto_core.chance import Chance\n"
        f"print([[list(c.deck()) for _ in range(12)] for c in map(Chance, {seeds})])"
    )
    assert json.loads(printed) == [[list(c.deck()) for _ in range(12)] for c in map(Chance, seeds)]


def test_every_module_for_a_board_compiles():
    paths = [
        path.relative_to(package.parent).as_posix()
        for package in (sources.CORE, sources.LIGRETTO, sources.BOARDS)
        for path in package.rglob("*.py")
        if path != sources.BOARDS / "desktop.py"
    ]
    script = f"print(len([compile(open('/lib/' + p).read(), p, 'exec') for p in {paths}]))"
    assert int(micropython.run(script)) == len(paths) > 5


def test_a_play_and_a_flip_allocate_nothing():
    printed = micropython.run("""
import gc
from ligretto_core.rules import Round

def main():
    table = Round(2, True)
    table.deal(0, bytes(range(40)))
    table.deal(1, bytes(range(40)))
    before = gc.mem_alloc()
    for place in range(7):
        table.play(0, place)
        table.flip(0)
    print(gc.mem_alloc() - before, table.in_centre(0) > 0)
""")
    assert printed.split() == ["0", "True"]


def test_the_helper_tells_memory_in_use_from_garbage():
    printed = micropython.run("""
import sys

def main():
    before = yield
    kept = [bytearray(1000) for _ in range(10)]
    for _ in range(100):
        bytearray(1000)
    print((yield) - before, len(kept), sys.maxsize)
""")
    grown, _, largest_word = map(int, printed.split())
    assert 10_000 <= grown < 12_500
    assert largest_word == 2**31 - 1


def test_an_exception_on_micropython_fails_the_test():
    with pytest.raises(pytest.fail.Exception, match="ZeroDivisionError"):
        micropython.run("def main():\n    yield\n    1 // 0")


def test_saves_go_on_when_the_memory_is_full():
    printed = micropython.run("""
from ligretto.files.flash import Storage

memory = bytearray(b"\\xff" * 4096)
for count in range(7):
    Storage(memory).save(bytes([count]) * 900)
print(Storage(memory).payload[0], set(memory[3000:]))
""")
    assert printed == "6 {255}\n"
