"""`python -m ligretto_desktop` is the same as `ligretto`."""

import sys

from ligretto_desktop.cli import main

if __name__ == "__main__":
    sys.exit(main())
