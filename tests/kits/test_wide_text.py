"""UTF-16 and UTF-32, which a computer knows by their byte order marks."""

import pytest

from ligretto.files.settings_file import text_of
from ligretto.settings import SetupError

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
LINES = ["LIGRETTO_BOTS=2", 'LIGRETTO_NAME = "Väinö"\r\n', 'LIGRETTO_NAME="李明"']


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize("text", LINES)
def test_it_is_read_with_its_mark_and_refused_without(text, encoding):
    assert text_of(("\ufeff" + text).encode(encoding), "a file") == text
    with pytest.raises(SetupError, match="a file is not UTF-8 text"):
        text_of(text.encode(encoding), "a file")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-32"])
def test_an_empty_file_is_empty_and_no_warning(encoding, caplog):
    assert (text_of("".encode(encoding), "a file"), caplog.text) == ("", "")
