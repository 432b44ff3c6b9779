"""Weighs the rules, with a round dealt for twelve."""

import gc

gc.collect()
before = gc.mem_alloc()

from ligretto_core import chance, rules  # noqa: E402

cards, dice = rules.Round(12), chance.Chance(b"twelve")
for seat in range(12):
    cards.deal(seat, dice.deck())
gc.collect()
print('{"event": "rules", "heap_used": %d}' % (gc.mem_alloc() - before))
