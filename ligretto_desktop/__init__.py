"""What runs only on a computer: the window, the command line, the simulator and deploy."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
