"""How good the built-in bots are. A level counts from 1, and 0 is a person."""

LEVELS = ("novice", "easy", "medium", "hard", "expert")
PACE_MS = (2800, 1900, 1300, 900, 620)  # the average time for a move or a flip
OVERSIGHT = (40, 25, 14, 6, 1)  # cards overlooked in 100

PERSON = 0
STAND_IN_LEVEL = 3
FILE_LEVEL = 4  # the pace of a bot's file, whose choices are its own
