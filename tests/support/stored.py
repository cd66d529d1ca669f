"""What the bot has committed, read through a second `Services` that only reads its file.

It is not the running bot's, so none of its caches can answer in the file's place, and it serves as well for
a bot in another process.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from bot.config import FixedSettings
from bot.matches import matches_sql
from bot.people.model import Actor
from bot.services import Services

# More than any test makes.
_MOST_CHALLENGES = 40


class Stored:
    """`members` are those whose data `exported` gathers."""

    def __init__(self, database, members=()):
        self._settings, self._members = FixedSettings(database=database), members

    def ask(self, question):
        """Return `await question(services)`. It runs on its own loop, so the bot does nothing meanwhile."""

        async def answer():
            services = Services(self._settings, lambda: datetime.now(UTC))
            await services.database.open_for_reading()
            try:
                return await question(services)
            finally:
                await services.close()

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, answer()).result()

    def match(self, number):
        return self.ask(lambda services: services.matches.get(number))

    def matches(self):
        """Oldest first, without the unreadable. No service lists all, since no member may see all."""
        return self.ask(
            lambda services: matches_sql.select(services.database.reader, "matches m ORDER BY id", ())
        )

    def challenges(self):
        async def read(services):
            return [await services.challenges.get(number) for number in range(1, _MOST_CHALLENGES + 1)]

        return [challenge for challenge in self.ask(read) if challenge]

    def tournament(self, number):
        return self.ask(lambda services: services.tournament_lookup.get_roster(number))

    def attempts(self):
        """The members' attempts at puzzles, oldest first."""
        rows = sorted(self.exported("puzzle_attempts"), key=lambda row: row["id"])

        async def read(services):
            return [await services.puzzles.find(Actor(row["user_id"], "", 0), row["id"]) for row in rows]

        return self.ask(read)

    def exported(self, section, field=None):
        """One section of every member's `/privacy export`: its entries, or one field of each."""

        async def read(services):
            return [await services.privacy.export(member.id) for member in self._members]

        entries = [entry for export in self.ask(read) for entry in export[section]]
        return [entry[field] for entry in entries] if field else entries
