"""How much one file may ask of the reader."""

# A game of 1,000 moves takes about 20 KiB in UTF-16, which leaves ample room for comments.
MAX_FILE_BYTES = 256 * 1024
MAX_LINES = 20_000
MAX_GAMES = 50
# Checking moves is the costly part, so they are counted over the whole file.
MAX_TOTAL_MOVES = 10_000
MAX_TAGS = 100
MAX_TAG_LENGTH = 200
