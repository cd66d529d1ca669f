"""Finding the tournament that a member's command or control names."""

from bot.people.model import Actor
from bot.refusals import NotFoundError, OutdatedError
from bot.storage.connection import Connection
from bot.text import msg
from bot.tournaments import tournaments_sql
from bot.tournaments.model import Event


async def find_event(db: Connection, actor: Actor, tournament_id: int) -> Event:
    """Return a tournament of the actor's server. Raises NotFoundError or OutdatedError."""
    event = await tournaments_sql.event(db, tournament_id)
    if event is None or event.tournament.server_id != actor.server_id:
        raise NotFoundError(msg("There is no such tournament in this server."))
    # A repeat is made by no interaction, but no control for it is older than its card.
    if actor.predates(event.tournament.made_by or event.tournament.card_id):
        raise OutdatedError(msg("That tournament was lost when I was restored from a backup."))
    return event
