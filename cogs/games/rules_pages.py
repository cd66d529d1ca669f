"""The message that shows one page of a game's rules."""

import asyncio
from collections.abc import Sequence

from discord import ButtonStyle

from bot.rules import GameKind
from bot.text import Language, join, lines, msg, small, verbatim
from cogs.framework.components import Button
from cogs.framework.post import Post, Upload
from cogs.lessons.exercises import EXERCISES
from cogs.lessons.page import Example, Page
from cogs.shared.controls import LEARN, RULES, play_computer_button
from rendering import describe_board, render_before_after, render_board

_RULING = "⚖️"
_ABOUT_RULINGS = msg("⚖️ marks a rule that Parlour chose, where accounts of the game differ or say nothing.")


async def rules_page(kind: GameKind, pages: Sequence[Page], number: int, language: Language) -> Post:
    # An old button may name a page that is gone.
    number = min(number, len(pages) - 1)
    page, is_last = pages[number], number == len(pages) - 1
    title = msg(
        "**{game}: {title}** ({page}/{pages})",
        game=kind.title,
        title=page.title,
        page=number + 1,
        pages=len(pages),
    )
    key = small(_ABOUT_RULINGS) if _RULING in page.text else None
    text = lines(title, verbatim(page.text), key, small(page.example.caption) if page.example else None)
    turning = [
        Button(msg("Back"), RULES.id(kind.key, max(number - 1, 0)), enabled=number > 0),
        Button(msg("Next"), RULES.id(kind.key, number + 1), ButtonStyle.primary, enabled=not is_last),
    ]
    practice = [Button(msg("Exercises"), LEARN.id(kind.key))] if kind.key in EXERCISES else []
    practice.append(play_computer_button(page.form(kind.key)))
    uploads = [await asyncio.to_thread(_picture, kind, page.example, language)] if page.example else []
    return Post(text, [turning, practice], uploads)


def _picture(kind: GameKind, example: Example, language: Language) -> Upload:
    before, after = example.games(kind.key)
    if example.moves:
        data = render_before_after(before, after, language=language)
    else:
        data = render_board(after, language=language)
    return Upload("example.png", data, join(" ", [example.caption, describe_board(after)]))
