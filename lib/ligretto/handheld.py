"""What every scene may use: the kit, the player's choices and language, sound, and the table.

The code for files and for counting a score is imported where it is used, so that it leaves a
board's memory again with the scene.
"""

from __future__ import annotations

from binascii import crc32

from ligretto import heap
from ligretto.choices import Choices
from ligretto.cues import Cues
from ligretto.languages import translator
from ligretto.languages.names import shown_name
from ligretto.results.own_play import OwnPlay
from ligretto_core.link import Link
from ligretto_core.match import DEALT, LOBBY, PLAYING, SCORED
from ligretto_core.table import Table
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.kit import Kit
    from ligretto.settings import Settings

_MISHAPS = (MemoryError, OSError, RuntimeError, ValueError)  # of memory, disks and hardware
_DOUBLE_PRESS_MS = 250


class Handheld:
    def __init__(
        self,
        kit: Kit,
        settings: Settings,
        clock: Callable[[], int],
        entropy: Callable[[int], bytes],
        text_rows: int,
    ) -> None:
        from ligretto.files.saves import take_up_choices, take_up_match

        self.kit, self.settings, self.clock = kit, settings, clock
        self.text_rows = text_rows  # how many lines of text the player can see at once
        self.choices = Choices()
        self.save_is_newer = not take_up_choices(self.choices, kit, settings)
        self.say = translator(self.choices.language)
        self.cues = Cues(kit, self.choices)
        self.table = Table(Link(), crc32(kit.serial) & 0xFFFFFF, self.choices, entropy, True)
        self.table.start_at(settings.seats)
        self.rival = ""  # the file that our bots play by
        if settings.autoplay or settings.bot_level:
            from ligretto.files.seated_bots import seat_bots

            self.rival = seat_bots(self.table, self.choices.bots, kit, settings)
        self.open_link()
        take_up_match(kit.memory, self.choices, self.table, clock())
        self._saved_standing = self._standing()
        self.unsaved = False  # whether anything is. A menu then calls `save`
        self.save_failed = self._match_unsaved = False
        self.own_play = OwnPlay(self.table.player)
        self._chose_at = later(clock(), -_DOUBLE_PRESS_MS)
        self._logged_deal = self._roomy_deal = -1
        match = self.table.match
        self._counted_deal = match.deal if match.phase >= SCORED else -1

    def choose(self, name: str, value: object) -> None:
        """Change one of the player's choices. It is saved soon."""
        self.choices.choose(name, value)
        self.unsaved = not self.save_is_newer
        if name == "language":
            self.say = translator(self.choices.language)
        elif name == "table":
            self.table.tune(self.table.link, self.choices.table)
        elif name in ("link", "band"):
            self.open_link()

    def note_a_choice(self, at: int) -> None:
        self._chose_at = at

    def has_just_chosen(self, at: int) -> bool:
        """A double press's second half would answer a page, or a scene, that is yet to be read."""
        return age(at, self._chose_at) < _DOUBLE_PRESS_MS

    def open_link(self) -> None:
        self.table.link.close()
        self.table.tune(self.chosen_link(), self.choices.table)
        if self.settings.seats and not self.choices.needs_band():
            self.table.seek()  # nobody will press Play at an unattended table

    def chosen_link(self) -> Link:
        """One that won't open leaves a board that plays alone and says why."""
        choices, link = self.choices, Link()
        if self.kit.links and not choices.needs_band():
            megahertz = choices.band if choices.link == "rfm69" else 0
            try:
                link = dict(self.kit.links)[choices.link](megahertz)
            except _MISHAPS as error:
                link.trouble = f"{choices.link}: {error}"
        return link

    def save_match(self) -> None:
        self._saved_standing, self._match_unsaved = self._standing(), True
        self.save()

    def save(self) -> None:
        """The choices, and the match if that is due. What fails stays `unsaved`."""
        if self.save_is_newer:
            return
        try:
            from ligretto.files.saves import save_choices, save_match

            if self._match_unsaved:
                save_match(self.kit.memory, self.choices, self.table)
            else:
                save_choices(self.kit.memory, self.choices)
            self.unsaved = self.save_failed = self._match_unsaved = False
        except _MISHAPS:
            self.unsaved = self.save_failed = True

    def keep_score(self) -> None:
        """Count a new score, once. Save the match if it, that score or its players are new."""
        match = self.table.match
        if match.phase >= SCORED and match.deal != self._counted_deal:
            self._counted_deal = match.deal
            if self.settings.log:
                line = '{"event": "score", "round": %d, "totals": %s}'
                print(line % (match.round_number, match.totals()))
            against_a_file = self.rival and not self.choices.on_the_ladder()
            if not (self.table.autoplay or against_a_file):  # which might only flip
                from ligretto.results.achievements import count_the_score

                count_the_score(self.choices, match, self.table.player.seat, self.own_play)
        between_matches = match.phase == LOBBY and self.table.seeking
        if not between_matches and self._saved_standing != self._standing():
            self.save_match()
        if match.phase == DEALT and match.deal != self._roomy_deal and not self.save_is_newer:
            self._roomy_deal = match.deal
            self._make_room()

    def dress_the_case(self) -> None:
        """A window or a page shows our seat's colour and name round the screen."""
        match, seat = self.table.match, self.table.player.seat
        if self.kit.case and match.identity:
            self.kit.case(seat, shown_name(self.say, match, seat))

    def log_the_round(self) -> None:
        """Once for each deal: as play begins, or as we come back to it."""
        match = self.table.match
        begun = match.phase == PLAYING or self.own_play.ms < 0
        if begun and match.deal != self._logged_deal:
            self._logged_deal = match.deal
            line = '{"event": "open", "round": %d, "deal": "%06x", "heap_used": %d}'
            print(line % (match.round_number, match.deal, heap.used()))

    def _make_room(self) -> None:
        """A cut in an erase loses the save, and people switch off at a score, not at a deal."""
        try:
            from ligretto.files.saves import make_room

            make_room(self.kit.memory, self.choices, self.table)
        except _MISHAPS:
            pass  # the save itself will erase, and say so if it can't

    def _standing(self) -> tuple[int, ...]:
        match = self.table.match
        return (match.identity, match.rounds_scored(), len(match.members), len(self.table.gone()))
