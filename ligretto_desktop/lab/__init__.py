"""The link lab: real handhelds on a link that a class can watch and spoil. See docs/lab.md."""

import ligretto_desktop.window  # noqa: F401 - first, since it silences pygame's greeting
