"""Whole handhelds, with their screens, menus and saves, in the hands of simulated people."""
