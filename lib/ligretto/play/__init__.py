"""The screen and controls of a round: all of the handheld that is in memory during one."""
