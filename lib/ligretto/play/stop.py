"""The call that ends a round. It has the screen while the scores are agreed."""

from __future__ import annotations

from ligretto import signs
from ligretto.languages.names import seconds, shown_name, signed_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld

_OURS = (0xFFD000, 784, 80, 988, 80, 1175, 80, 1568, 320)
_THEIRS = (0x0040FF, 784, 110, 659, 110, 523, 260)


class Call:
    """Who has stopped the round, if anybody has; whether that was me; and it all in words."""

    def __init__(self, stopper: int | None, ours: bool, words: list[str]) -> None:
        self.stopper, self.ours, self.words = stopper, ours, words


class StopCall:
    leads_to = 0

    def __init__(self, handheld: Handheld, now: int) -> None:
        say, match, seat = handheld.say, handheld.table.match, handheld.table.player.seat
        stopper, ms = match.round.stopper(), handheld.own_play.stopped_in()
        if stopper is None:
            words = [say("The round is over")]
        elif stopper != seat:
            words = [say("%s did it!") % signed_name(say, match, stopper)]
        else:
            words = [say("You did it, %s!") % shown_name(say, match, seat)]
            best = handheld.choices.best_with(match.seats[seat].stack_size)
            if 0 < best <= ms:
                words.append(seconds(ms))
            elif ms > 0:
                words.append(signs.STAR + say("%s, your best yet") % seconds(ms))
        self._call = Call(stopper, stopper == seat, words)
        handheld.cues.give(_OURS if stopper == seat else _THEIRS, now)

    def describe(self) -> Call:
        return self._call

    def step(self, now: int) -> None:
        pass

    def close(self) -> None:
        pass
