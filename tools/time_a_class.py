"""How much longer thirty bots take than one table of four, at 200 rounds each.

`python -P tools/time_a_class.py [OPTIONS]`, where the options are the tournament's.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_BOT = Path(__file__).parents[1] / "examples" / "keen.py"


def seconds_for(bots: int, options: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        for desk in range(bots):
            shutil.copy(_BOT, Path(folder, f"desk{desk}.py"))
        command = [sys.executable, "-P", "-m", "ligretto_desktop", "tournament", folder, *options]
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - began


if __name__ == "__main__":
    # Four go before and after, in case the computer's other work changes meanwhile.
    before, thirty, after = (seconds_for(bots, sys.argv[1:]) for bots in (4, 30, 4))
    print(f"Four: {before:.1f} s and {after:.1f} s. Thirty: {thirty:.1f} s.")
    print(f"{2 * thirty / (before + after):.1f} times as long.")
