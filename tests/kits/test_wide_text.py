"""UTF-16 and UTF-32 with no byte order mark, in a file of one line."""

import pytest

from ligretto.files.encodings import decode

LINES = [
    "LIGRETTO_BOTS=2",
    'LIGRETTO_NAME = "Väinö"',
    'LIGRETTO_NAME="李明"',
    "choose=lambda v:FLIP",
]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [line + end for line in LINES for end in ("", "\r\n")])
def test_one_line_is_read_as_it_was_typed(text, encoding):
    assert decode(text.encode(encoding), "a file") == text
