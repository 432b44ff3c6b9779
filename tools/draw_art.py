"""Draws the art files in lib/ligretto/screen/art. `python3 tools/run.py art` runs it."""

from pathlib import Path

from ligretto.screen.opening import FOLDER, FOR_A_CANVAS, FOR_A_PANEL, OLED_ART
from tools.art.looks import LOOKS
from tools.art.packing import as_colour_numbers, as_lit_or_dark, as_rgb565, pack

if __name__ == "__main__":
    for look in LOOKS:
        direct = (
            (OLED_ART, as_lit_or_dark) if look.pixelled else (look.name + FOR_A_PANEL, as_rgb565)
        )
        for name, encode in (direct, (look.name + FOR_A_CANVAS, as_colour_numbers)):
            size = Path(FOLDER, name).write_bytes(pack(look, encode))
            print(f"{name:12}{size:8} B", flush=True)
