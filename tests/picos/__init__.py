"""Emulated Picos that run real CircuitPython. README.md beside this file says what they need."""
