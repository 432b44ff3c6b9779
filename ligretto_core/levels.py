"""How good the built-in bots are. A level counts from 1, and 0 is a person."""

LEVELS = ("novice", "easy", "medium", "hard", "expert")

PERSON = 0
STAND_IN_LEVEL = 3
FILE_LEVEL = 4  # the pace of a bot's file, whose choices are its own
