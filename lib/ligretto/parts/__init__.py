"""Screens, keys, speakers and lights for the files in boards/: one small module each."""
