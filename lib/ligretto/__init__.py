"""The handheld: loop, screens, keys, links and storage."""
