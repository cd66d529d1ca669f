"""The pages that every game shares."""

from bot.rules import MOVE_LIMIT, GameKind
from cogs.lessons.page import Page


def draws_page(kind: GameKind, remark: str = "") -> Page:
    """`remark` is what only this game needs to add."""
    lines = [
        "The bot calls a draw by itself when:",
        "- a turn ends in the same position for the **third time**, with the same player to move",
    ]
    if limit := kind.quiet_limit:
        lines.append(f"- **{limit} moves** go by without a capture, {limit // 2} by each player")
    lines.append(f"- the game reaches **move {MOVE_LIMIT:,}**, counting everyone's moves")
    return Page(
        "Draws", _paragraphs("\n".join(lines), "If that very move also wins, the win counts.", remark)
    )


def typing_page(kind: GameKind, origin: str, target: str, remark: str = "") -> Page:
    """Shows the move from `origin` to `target`. `remark` is what only this game needs to add."""
    text = _paragraphs(
        "Letters name the files (columns) and numbers the ranks (rows), from `a1` at the bottom left.",
        f"Use `/{kind.key} move` and pick from the list, or type where from and where to: "
        f"`{origin}-{target}`, `{origin}{target}` and `{origin} to {target}` all work.",
        remark,
        "If a move isn't allowed, the bot tells you why, and it is still your turn.",
    )
    return Page("Typing a move", text)


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
