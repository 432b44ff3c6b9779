"""Play on a table of one's own, off the air: the tutorial and the speed test."""
