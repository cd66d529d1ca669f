"""What is wrong with a file: its errors, its limits, and quoting it without repeating much."""

from collections.abc import Sequence

from bot.text import join, msg, plural

# A game of 1,000 moves takes about 20 KiB in UTF-16, which leaves ample room for comments.
MAX_FILE_BYTES = 256 * 1024
MAX_LINES = 20_000
MAX_GAMES = 50
# Checking moves is the costly part, so they are counted over the whole file.
MAX_TOTAL_MOVES = 10_000
MAX_TAGS = 100
MAX_TAG_LENGTH = 200


class GameFileError(ValueError):
    """A file was not read. `args[0]` is a message for the player."""


class UnknownGameError(GameFileError):
    """The file doesn't say which game it holds. `candidates` are the keys of the games that it reads as."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def excerpt(text: str, most: int = 40) -> str:
    """Quote text from the file, made short, printable and one line long."""
    text = " ".join(text.split())
    shown = "".join(character if character.isprintable() else "?" for character in text[:most])
    return msg("“{text}”", text=f"{shown}…" if len(text) > most else shown)


def first_few(items: Sequence[object], most: int = 3) -> str:
    """Word a list so that it stays short: "2, 5, 9 and 4 more"."""
    names = [str(item) for item in items]
    if len(names) == 1:
        return names[0]
    if len(names) <= most:
        return msg("{items} and {last}", items=join(", ", names[:-1]), last=names[-1])
    return plural(
        "{items} and {count:,} more",
        "{items} and {count:,} more",
        len(names) - most,
        items=join(", ", names[:most]),
    )


def check_game_count(games: int) -> None:
    """Refuse a file that holds too many games."""
    if games > MAX_GAMES:
        raise GameFileError(
            plural(
                "That file holds more than {count} game. Split it into smaller ones.",
                "That file holds more than {count} games. Split it into smaller ones.",
                MAX_GAMES,
            )
        )
