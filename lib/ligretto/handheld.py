"""What every scene may use: the kit, the player's choices, the surface, sound, and the table."""

from __future__ import annotations

from ligretto import modules
from ligretto.cues import Cues
from ligretto_core.cards import DECK_SIZE
from ligretto_core.match import PLAYING, SCORED
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.kit import Kit
    from ligretto.screen.surface import Surface
    from ligretto.settings import Settings
    from ligretto_core.table.table import Table

_NEEDED_BYTES = 120_000  # as the surface is opened; a canvas may have the rest
_ROOMY_BYTES = 135_000  # with less left after that, the menus must be frugal
_LINK_BYTES = 2200


class Handheld:
    table: Table

    def __init__(
        self,
        kit: Kit,
        settings: Settings,
        clock: Callable[[], int],
        surface: Surface | None,
        entropy: Callable[[int], bytes],
    ) -> None:
        from ligretto.screen.opening import open_surface
        from ligretto.storage.contents import starting_choices

        self.kit, self.settings = kit, settings
        self.clock, self._entropy = clock, entropy
        spare = (modules.heap_free() or 1 << 20) - _NEEDED_BYTES
        self.surface = surface or open_surface(kit.display, kit.colour, kit.panel, spare)
        self.choices = starting_choices(kit, settings)
        self.roomy = (modules.heap_free() or 1 << 20) >= _ROOMY_BYTES
        self.cues = Cues(kit, self.choices)
        self.spare: list[str] = []  # folders of code that the scene can let go of: see lifetimes.py
        self.ready = False  # whether the table is on the air
        self.round_ms = -1  # without pauses, jams and waits; -1 if we missed the round's start
        self._timed_deal = self._scored_deal = self._running_since = -1
        self._saved_summary: tuple[int, ...] = ()
        # Compiling breaks up a small heap, so a piece is kept whole for the link's buffer.
        self._reserve = bytes(_LINK_BYTES)

    def make_table(self) -> None:
        from ligretto.joining.table import new_table

        self.table = new_table(self.kit, self.settings, self.choices, self._entropy)

    def connect(self, now: int) -> None:
        """Put the device on the air, in the match that it has saved if there is one."""
        from ligretto.joining.table import put_on_the_air
        from ligretto.storage.keeping import take_up

        if not hasattr(self, "table"):
            self.make_table()
        self.ready, self._reserve = True, b""
        put_on_the_air(self.table, self.kit, self.settings, self.choices)
        take_up(self.table, self.kit.memory, now)
        self._saved_summary = self._summary()
        if self.table.match.phase >= SCORED:  # that was counted before the power went
            self._scored_deal = self.table.match.deal

    def be_frugal(self) -> None:
        self.roomy = False

    def can_spare(self, folders: list[str]) -> None:
        self.spare = folders

    def translator(self) -> Callable[[str], str]:
        if self.choices.language == "en":  # which spares a board the time to load the lookup
            return str
        from ligretto.languages import translator

        return translator(self.choices.language)

    def time_the_round(self, now: int) -> None:
        player = self.table.player
        match = player.match
        if match.deal != self._timed_deal:
            begun = match.phase >= PLAYING or any(match.round.data[:DECK_SIZE])
            self._timed_deal, self.round_ms = match.deal, -1 if begun else 0
        elif self._running_since >= 0 and self.round_ms >= 0:
            self.round_ms += age(now, self._running_since)
        self._running_since = now if match.phase == PLAYING and not player.cut_off else -1

    def on_a_new_score(self, count: Callable[[Handheld], object]) -> None:
        """Once for each round that is scored, and again if memory ran out in it."""
        match = self.table.match
        if match.phase >= SCORED and match.deal != self._scored_deal:
            count(self)
            self._scored_deal = match.deal

    def keep_match(self, leaving: bool = False) -> None:
        """Save on leaving and, once a round is scored, when the score or the members change."""
        if leaving or (self.table.match.rounds_scored() and self._saved_summary != self._summary()):
            from ligretto.storage.keeping import keep

            self._saved_summary = self._summary()
            keep(self.table, self.choices, self.kit.memory)

    def _summary(self) -> tuple[int, ...]:
        match, peers = self.table.match, self.table.copy.peers
        left = 0
        for peer in peers:
            left += peer.left
        return (match.identity, match.rounds_scored(), len(peers), left)
