"""Puts the game on CIRCUITPY drives."""
