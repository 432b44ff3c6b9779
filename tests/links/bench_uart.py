"""What the UART driver costs on emulated Picos: `python tests/links/bench_uart.py`."""

import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT))

from tests.picos.rig import Picos, why_not  # noqa: E402

# All chips keep step by sleeping, so that each batch has arrived whole before it is timed.
PROGRAM = """
import gc, json, time, board, busio, microcontroller
from binascii import crc32
from supervisor import ticks_ms
import ligretto, ligretto_core.link, ligretto_core.ticks

gc.collect()
heap = gc.mem_alloc()
from ligretto.links.uart import open_link
link = open_link(board.GP0, board.GP1)
gc.collect()
heap = gc.mem_alloc() - heap

def cost(action, argument, count):
    began, before = ticks_ms(), gc.mem_alloc()
    for step in range(count):
        action(argument, step * 10)
    return [(ticks_ms() - began) / count, (gc.mem_alloc() - before) / count]

buffer, body = bytearray(60), bytes(range(21))
packet = memoryview(body + crc32(body).to_bytes(4, "little"))
figures = {"heap": heap, "idle": cost(link.receive_into, buffer, 1000)}
time.sleep(0.05)
figures["send"] = cost(link.send, packet, 25)
time.sleep(0.1)
figures["receive"] = cost(link.receive_into, buffer, 25)
until = ticks_ms() + 300
while ticks_ms() < until:
    link.receive_into(buffer, 0)
figures.update(heard=link.heard, dropped=link.dropped, ring_size=link.ring_size)
print(json.dumps(figures))
"""
FILES = [
    *(f"ligretto_core/{name}.py" for name in ("__init__", "link", "ticks")),
    *(f"lib/ligretto/links/{name}.py" for name in ("__init__", "framing", "uart")),
    "lib/ligretto/__init__.py",
]


def measure(chips):
    """For each chip: heap in bytes, and [ms, bytes allocated] a call for a 25-byte packet."""
    with tempfile.TemporaryDirectory() as folder:
        drive = Path(folder)
        for name in FILES:
            (drive / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, drive / name)
        (drive / "code.py").write_text(PROGRAM)
        with Picos(*[drive] * chips) as picos:
            picos.run_until(lambda: all(picos.log(chip) for chip in range(chips)), limit_ms=6000)
            return [picos.log(chip)[0] for chip in range(chips)]


if __name__ == "__main__":
    if reason := why_not():
        sys.exit(reason)
    for count in (2, 3):
        print(count, "chips:", measure(count)[0])
