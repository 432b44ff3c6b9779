"""What the player has chosen and achieved. `storage` keeps it over a power cut."""

from __future__ import annotations

from ligretto_core.match import USUAL_LIMIT
from ligretto_core.profile import Profile


class Choices(Profile):
    language = "en"
    link = ""
    table = 0
    band = 0  # megahertz; no band is legal everywhere, so there is no default
    sound = True
    lights = True
    variant = False
    limit = USUAL_LIMIT
    matches = 0
    wins = 0
    best_ms = 0  # the quickest that a full stack was played out
    overruled: dict[str, object]  # the player's own choices, where a setting has replaced them

    def needs_band(self) -> bool:
        return self.link == "rfm69" and not self.band
