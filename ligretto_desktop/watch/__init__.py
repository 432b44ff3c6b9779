"""Shows a game record in a window: `ligretto replay FILE --watch`."""

import ligretto_desktop.window  # noqa: F401 - first, since it silences pygame's greeting
