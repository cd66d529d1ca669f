"""The addresses of what the live board can show. Chat writes them into links, and the page opens them.

An address gives no right to anything. Analysis lines and imported games belong to the server in which they
were opened, so their addresses name that too.
"""

from collections.abc import Iterable

from bot.rules import Move

GAMES = "games"


def of_match(match_id: int, shown: int | None = None) -> str:
    """The match opens after `shown` moves, or by default after all of them."""
    return f"match/{match_id}" if shown is None else f"match/{match_id}/{shown}"


def of_exploration(match_id: int, shown: int | None = None) -> str:
    """This opens a running match's analysis board, in place of the match itself."""
    return f"explore/{match_id}" if shown is None else f"explore/{match_id}/{shown}"


def of_import(server_id: int, import_id: int, shown: int = 0) -> str:
    return f"import/{server_id}/{import_id}/{shown}"


def of_line(server_id: int, line_id: int, shown: int) -> str:
    return f"line/{server_id}/{line_id}/{shown}"


def of_puzzle(attempt_id: int) -> str:
    return f"puzzle/{attempt_id}"


def of_exercise(game_key: str, key: str, own_moves: Iterable[Move | str] = ()) -> str:
    return "/".join(["exercise", game_key, key, *map(str, own_moves)])


def link_to(base_url: str, address: str, ticket: str) -> str:
    """A browser never sends what follows the #, so no preview or log sees the ticket."""
    return f"{base_url}/#{address}&ticket={ticket}"
