"""The names of what an art file holds. tools/draw_art.py draws the files that lie beside this."""

# Colours. A one-bit screen shows the first two as dark, and the rest as lit.
GROUND = 0
PLATE = 1
FAINT = 2
MUTED = 3
WHITE = 4
RED = 5  # then the other cards' colours, in their order
YELLOW = 6
GREEN = 7
BLUE = 8
PURPLE = 9
PLAYERS = 10  # the first of the players' colours
PLAYER_COLOURS = 6

# Sheets of equally large pictures.
SPACING = 0  # has no picture: its width is that of an outline, and its height the gap between rows
SWATCHES = 1  # a strip of each colour
CORNERS = 2  # a plate's four, and then an outlined plate's
FACES = 3  # a card of each colour without its number, and then a DARK one
NUMERALS = 4  # for each card
DARK_SUITS = 5
CELLS = 6  # of the centre: EMPTY, FINISHED and INVITING
CELL_CARDS = 7  # each card in a cell, down to its foot if it has one
SECOND_PILE = 8
FEET = 9  # where cells are large enough: each suit's, and then each seat's
SUITS = 10
RING_SIDES = 11  # the cursor, and then the same while the keys are locked
RING_TOP = 12
RING_FOOT = 13
HAND = 14
LOGO = 15
ENDS = 16  # of a plate for one line of text, and then of an outlined one
DEPTHS = 17  # how many cards a built pile has, from 2 to 10
NUMERAL_TOP = 3  # a numeral is as far from its card's top as from its sides, up to this
DARK = 4
EMPTY = 0
FINISHED = 1
INVITING = 2

# Figures: lists of rectangles, to be filled in any colour.
RAYS = 18  # in RAY_RINGS rings, from the middle outwards
MEDAL = 19  # its rim, and its inside
EMBLEMS = 20  # each seat's symbol, large
CUP = 21
RAY_RINGS = 24

# Fonts. Only TEXT has every letter that a name may have.
TEXT = 22  # on a plate, as are the three sets of digits
DIGITS = 23
GAINS = 24
LOSSES = 25
HEADING = 26  # on the ground, as are the last two
NOTE = 27
KEYCAP = 28  # "(" and ")" are its round ends
SHEETS = 29
