"""The pages that every game shares."""

from bot.rules import MOVE_LIMIT, GameKind
from bot.text import join, msg, plural
from cogs.lessons.page import Page


def draws_page(kind: GameKind, remark: str = "") -> Page:
    """Build the page on automatic draws. `remark` is what only this game needs to add."""
    lines = [
        msg("⚖️ The bot calls a draw by itself when:"),
        msg("- a turn ends in the same position for the **third time**, with the same player to move"),
    ]
    if limit := kind.quiet_limit:
        lines.append(
            plural(
                "- **{count} move** goes by without a capture, {each} by each player",
                "- **{count} moves** go by without a capture, {each} by each player",
                limit,
                each=limit // 2,
            )
        )
    lines.append(msg("- the game reaches **move {number:,}**, counting everyone's moves", number=MOVE_LIMIT))
    paragraphs = [join("\n", lines), msg("If that very move also wins, the win counts."), remark]
    return Page(msg("Draws"), join("\n\n", paragraphs))


def typing_page(kind: GameKind, origin: str, target: str, remark: str = "") -> Page:
    """Build the page on typing a move, from `origin` to `target`. `remark` is what only this game adds."""
    paragraphs = [
        msg("Letters name the files (columns) and numbers the ranks (rows), from `a1` at the bottom left."),
        msg(
            "Use `{command}` and pick from the list, or type where from and where to: "
            "`{origin}-{target}`, `{origin}{target}` and `{origin} to {target}` all work.",
            command=f"/{kind.key} move",
            origin=origin,
            target=target,
        ),
        remark,
        msg("If a move isn't allowed, the bot tells you why, and it is still your turn."),
    ]
    return Page(msg("Typing a move"), join("\n\n", paragraphs))
