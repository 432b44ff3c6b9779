"""The screen of the menus."""
