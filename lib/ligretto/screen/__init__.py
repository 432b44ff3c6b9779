"""Paints what the scenes describe on a small screen, and turns keys into their actions."""
