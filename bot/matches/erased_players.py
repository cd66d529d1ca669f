"""What still names an erased member in Discord and can be changed: open cards, and the titles of threads."""

from bot.jobs import Job
from bot.matches import erased_players_sql
from bot.matches.challenges import challenges_sql
from bot.matches.challenges.model import Challenge
from bot.people.privacy import Privacy
from bot.storage.transactions import Transaction, Transactions

# Its subject is the challenge, which may be gone, so its payload holds the `channel_id` and `message_id`.
CARD_JOB = "erased card"
TITLES_JOB = "erased titles"
MOST_TITLE_FAILURES = 10


class ErasedPlayers:
    def __init__(self, transactions: Transactions, privacy: Privacy) -> None:
        self._transactions = transactions
        privacy.register((), _schedule_cards)
        privacy.subscribe(TITLES_JOB)

    async def challenge(self, challenge_id: int) -> Challenge | None:
        """Return a challenge if it still exists, as it does when only an open seat was given up."""
        return await challenges_sql.get(self._transactions.reader, challenge_id)

    async def stale_titles(self, most: int) -> list[int]:
        """Return the ids of some matches whose threads are still to be renamed, the newest first."""
        return await erased_players_sql.stale_titles(self._transactions.reader, most)

    async def title_is_done(self, match_id: int) -> None:
        async with self._transactions.begin() as transaction:
            erased_players_sql.forget_title(transaction.db, match_id)

    async def title_has_failed(self, match_id: int) -> None:
        async with self._transactions.begin() as transaction:
            erased_players_sql.count_title_failure(transaction.db, match_id, MOST_TITLE_FAILURES)


async def _schedule_cards(transaction: Transaction, user_id: int) -> None:
    for challenge_id, server_id, card in await erased_players_sql.open_cards(transaction.db, user_id):
        job = Job(CARD_JOB, challenge_id, transaction.now, payload=card._asdict(), server_id=server_id)
        await transaction.schedule_anew(job)
