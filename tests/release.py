"""The releases' own files, from this repository's history."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest

FIRST, LATEST = "142b349", "4c5beff"
ROOT = Path(__file__).parents[1]


def released_files(release=FIRST):
    """The bytes of each, by its path."""
    try:
        archive = subprocess.check_output(["git", "archive", release], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a clone whose history has {release}")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        return {each.name: files.extractfile(each).read() for each in files if each.isfile()}
