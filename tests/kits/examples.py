"""The kits that docs/building.md prints."""

import re

from ligretto_desktop import sources

PAGE = (sources.CODE_PY.parent / "docs/building.md").read_text("utf-8")
_PRINTED = re.findall(r"```python\n(.*?)```", PAGE, re.S)
EXAMPLES = dict(zip(("shoebox", "ili9341", "touch_pad"), _PRINTED, strict=True))
EXAMPLES["st7735"] = (
    EXAMPLES["ili9341"].replace("ili9341", "st7735").replace("320, 240", "160, 128")
)
