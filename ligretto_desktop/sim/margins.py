"""How much of a result may be luck. The browser runs this too, on MicroPython."""

from __future__ import annotations

import math
from statistics import fmean, stdev

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Student's t for 95%, from 2 rounds to 10. Beyond, a short formula is within 1% of it.
_T = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)


def margin(scores: Sequence[float]) -> float | None:
    """Half the width of the mean's 95% confidence interval. One round has none."""
    count = len(scores)
    if count < 2:
        return None
    t = _T[count - 2] if count - 2 < len(_T) else 1.96 + 2.5 / (count - 1)
    return t * stdev(scores) / math.sqrt(count)


def clearly_beats(one: Sequence[int], other: Sequence[int]) -> bool:
    # At one table their scores go together, so they are compared round by round. That is also
    # sound for heats, where they don't.
    leads = [mine - theirs for mine, theirs in zip(one, other)]
    doubt = margin(leads)
    return doubt is not None and fmean(leads) > doubt
