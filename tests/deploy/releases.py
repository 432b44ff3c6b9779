"""Drives that the releases' own `ligretto deploy` has written."""

import os
import subprocess
import sys

from tests.deploy.folders import PICO, put
from tests.release import released_files

_DEPLOY = "import sys; from ligretto_desktop.cli import main; sys.exit(main(sys.argv[1:]))"


def deployed_by(release, folder, *options):
    put(folder / "source", released_files(release))
    path = os.pathsep.join(str(folder / each) for each in ("source", "source/lib"))
    command = [sys.executable, "-P", "-c", _DEPLOY, "deploy", folder / "drive", *PICO, *options]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=True, capture_output=True)
    return folder / "drive"
