"""Random numbers that come out the same on every runtime."""

from binascii import crc32

from ligretto_core.cards import DECK_SIZE

_SPAN = 32362


class Chance:
    """L'Ecuyer's combined generator for 16-bit machines (1988).

    Every product stays under 2**30, so a board computes it without allocating.
    """

    def __init__(self, seed: bytes) -> None:
        third = len(seed) // 3
        self._a = crc32(seed) % 32362 + 1
        self._b = crc32(seed[third:] + b"b" + seed[:third]) % 31726 + 1
        self._c = crc32(seed[2 * third :] + b"cc" + seed[: 2 * third]) % 31656 + 1

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1, each as likely. The limit is at most 32,362."""
        while True:
            self._a = self._a * 157 % 32363
            self._b = self._b * 146 % 31727
            self._c = self._c * 142 % 31657
            drawn = (self._a - self._b + self._c) % _SPAN
            # The uneven remainder at the top would favour small numbers.
            if drawn < _SPAN - _SPAN % limit:
                return drawn % limit

    def deck(self) -> bytearray:
        """All 40 cards, shuffled."""
        cards = bytearray(range(DECK_SIZE))
        for last in range(DECK_SIZE - 1, 0, -1):
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
        return cards
