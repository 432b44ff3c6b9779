"""Handhelds in a pygame window. docs/desktop.md says how the parts fit."""
