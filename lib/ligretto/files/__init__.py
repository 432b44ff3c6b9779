"""What a handheld reads and writes: the owner's settings and bots, and its own saves."""
