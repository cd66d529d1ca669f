from dataclasses import replace

from bot.matches.model.endings import EndingCode, end
from bot.matches.model.match import COMPETITIVE, Origin, Place, Terms
from bot.people.model import Actor, Rights
from bot.referee.model import Verdict
from bot.referee.service import Call
from bot.rules import find_form
from bot.servers import servers_sql

SERVER = 9
REFEREE = Actor(77, "Rex", SERVER, rights=Rights(manages_server=True))
CALL = Call(REFEREE, 5, "It was agreed.")


async def finish(services, user_ids, verdict, *, game="julgonu", rated=True, server_id=SERVER):
    """Store a whole match in which everyone has moved, with all that follows from its result."""
    form = find_form("loa", "four-player") if len(user_ids) == 4 else find_form(game)
    verdict = Verdict(verdict)
    async with services.transactions.begin() as transaction:
        servers_sql.remember(transaction.db, server_id)
        match = await services.matches.start(
            transaction,
            server_id=server_id,
            terms=Terms(form, "3d", rated),
            user_ids=user_ids,
            place=Place(5),
            origin=Origin("test", 3),
            policy=COMPETITIVE,
        )
        played = replace(match, seats_moved=frozenset(range(form.seats)))
        is_void = verdict is Verdict.VOID
        ended = end(played, EndingCode.AGREED, transaction.now, winner=verdict.winner, void=is_void)
        return await services.matches.save(transaction, match, ended)


async def rule(refereeing, match, verdict, call=CALL):
    act = await refereeing.propose_result(call, match.id, Verdict(verdict))
    return await refereeing.confirm(call.actor, act.id)


async def settle(refereeing):
    while await refereeing.corrections.do_some(SERVER):
        pass


async def rows(services, statement, *values):
    return [tuple(row) for row in await services.database.reader.run(statement, values)]
