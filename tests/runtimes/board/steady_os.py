"""This build has no entropy, which suits a test."""

from os import listdir  # noqa: F401
from random import getrandbits, seed

seed(1)


def urandom(size):
    return bytes([getrandbits(8) for _ in range(size)])
