"""What has to hold of a member, and of the first position, before a match starts."""

from bot.matches import damaged_sql, matches_sql
from bot.matches.model.match import Terms
from bot.people import people_sql
from bot.people.model import Actor
from bot.refusals import LimitError, RefusedError
from bot.rules import Form, Game, SetupError
from bot.servers import suspensions_sql
from bot.servers.removal import remember_place
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction
from bot.text import join, msg, plural
from bot.text.markup import mention


async def has_too_many_open(db: Connection, user_id: int, server_id: int, most_open: int) -> bool:
    """Say whether a member is at the limit. Damaged matches don't count, since they can't be finished."""
    count = await matches_sql.count_open(db, user_id, server_id)
    return count >= most_open and count - len(await damaged_sql.open_of(db, user_id, server_id)) >= most_open


async def check_not_suspended(db: Connection, actor: Actor) -> None:
    if await suspensions_sql.is_suspended(db, actor.server_id, actor.id):
        raise RefusedError(
            msg(
                "A referee has suspended you, so you can't start a match in this server. "
                "You can still finish those that you have open."
            )
        )


async def check_available(db: Connection, user_id: int, server_id: int) -> None:
    """Refuse a match with another member who is suspended, without telling the asker why."""
    if await suspensions_sql.is_suspended(db, server_id, user_id):
        raise RefusedError(msg("{member} can't start a match in this server now.", member=mention(user_id)))


async def admit(transaction: Transaction, actor: Actor, most_open: int) -> None:
    """Refuse a member who is suspended or has too many matches open, or else record their server and name."""
    db = transaction.db
    await check_not_suspended(db, actor)
    if await has_too_many_open(db, actor.id, actor.server_id, most_open):
        raise LimitError(
            plural(
                "You have {count} match open, which is the most. Finish one first: see `/games`.",
                "You have {count} matches open, which is the most. Finish one first: see `/games`.",
                most_open,
            )
        )
    remember_place(transaction, actor)
    people_sql.remember_name(db, actor)


def read_position(form: Form, text: str | None) -> Game:
    """Begin a game at a typed position, or without one at the usual start. Raises RefusedError."""
    try:
        # A position that is copied on a phone brings the marks of its code span with it.
        return Game.begin(form, form.parse_position(text and text.strip("` \n")))
    except SetupError as error:
        example = msg(
            "The usual start of {game} is `{position}`. `/{command} explore` shows the text of any position.",
            game=form.title,
            position=str(form.parse_position()),
            command=form.kind.key,
        )
        raise RefusedError(join("\n", [error.args[0], example])) from error


def start_text(game: Game) -> str | None:
    """Return the `start` of a match from a game's last position. Raises RefusedError if none can start."""
    if game.outcome:
        raise RefusedError(
            msg("No match can start there, because the game is over: {reason}.", reason=game.outcome.reason)
        )
    if game.must_pass:
        raise RefusedError(
            msg(
                "No match can start there, because {seat} can only pass. Start after that pass.",
                seat=game.form.seat_name(game.seat),
            )
        )
    return None if game.position == game.form.parse_position() else str(game.position)


def with_checked_start(terms: Terms) -> Terms:
    """Return the terms with their `start` in its stored form. Raises RefusedError."""
    if terms.start is None:
        return terms
    if terms.rated:
        raise RefusedError(msg("A match from a position can't be rated. Leave out `rated` or `position`."))
    return terms._replace(start=start_text(read_position(terms.form, terms.start)))
