"""Who may share where and how often, keeping what was shared, and taking it down after an erasure."""

import secrets
from datetime import timedelta

from bot.jobs import Job
from bot.matches.model.match import Match
from bot.matches.play import venue_of
from bot.people.model import Actor, is_conversation
from bot.people.privacy import Privacy
from bot.puzzles.daily import DailyPosts
from bot.refusals import LimitError, NotFoundError, RefusedError
from bot.servers.removal import remember_place
from bot.servers.service import Servers
from bot.servers.sight import Sight
from bot.sharing import shares_sql
from bot.sharing.model import Kind, Posted, Share
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg
from bot.text.markup import channel_links, relative_time

# Its subject is the share, which is gone by then, so its payload holds the `channel_id` and `message_id`.
TAKE_DOWN_JOB = "erased share"
MOST_IN_A_PERIOD = 5
PERIOD = timedelta(minutes=10)
KEPT_EACH = 200
_ID_BITS = 63


class Shares:
    def __init__(
        self,
        transactions: Transactions,
        privacy: Privacy,
        sight: Sight,
        servers: Servers,
        daily_posts: DailyPosts,
    ) -> None:
        self._transactions = transactions
        self._sight = sight
        self._servers = servers
        self._daily_posts = daily_posts
        privacy.register(shares_sql.MEMBER_TABLES, _take_down_all)

    async def add(self, actor: Actor, share: Share, match: Match | None = None) -> Share:
        """Store a share for the actor's channel, and return it with its id. Raises RefusedError."""
        await self._check_channel(actor, share.kind)
        if match and not await self._sight.may_repeat(venue_of(match), actor.channel_id):
            raise RefusedError(
                msg(
                    "Not everyone here can see match #{number}, so share it where it was played.",
                    number=match.id,
                )
            )
        share = share._replace(id=secrets.randbits(_ID_BITS), match_id=match.id if match else None)
        async with self._transactions.begin(actor) as transaction:
            db, now = transaction.db, transaction.now
            oldest = await shares_sql.time_of_latest(db, actor.id, MOST_IN_A_PERIOD)
            if oldest and oldest + PERIOD > now:
                when = relative_time(oldest + PERIOD)
                raise LimitError(
                    msg("You have shared a lot just now. You can share again {when}.", when=when)
                )
            remember_place(transaction, actor)
            shares_sql.keep_latest(db, actor.id, KEPT_EACH - 1)
            await shares_sql.add(db, actor, share, now)
        return share

    async def note_post(self, actor: Actor, share: Share, message_id: int) -> None:
        """Remember a share's post. If its sharer was erased while it was sent, it is taken down."""
        async with self._transactions.begin() as transaction:
            if not await shares_sql.set_message(transaction.db, share.id, message_id):
                _take_down(transaction, Posted(share.id, actor.server_id, actor.channel_id, message_id))

    async def find(self, actor: Actor, share_id: int) -> Share:
        """Return a share to someone who is in its channel, and so can see its post."""
        if share := await shares_sql.get(self._transactions.reader, actor, share_id):
            return share
        raise NotFoundError(msg("What was shared here is no longer kept."))

    def check_may_post(self, actor: Actor) -> None:
        """Refuse to post for a member where they could not post themselves, or where nobody would see it."""
        if actor.is_in_bot_dm:
            raise RefusedError(msg("Nobody else can see this DM. Open it in a channel, and share it there."))
        if not actor.may_post:
            raise RefusedError(msg("You can't post in this channel, so I can't share it here."))

    async def _check_channel(self, actor: Actor, kind: Kind) -> None:
        self.check_may_post(actor)
        allowed = (await self._servers.settings(actor.server_id)).channels
        here = {actor.channel_id, actor.parent_id}
        if kind is Kind.PUZZLE and (await self._daily_posts.schedule(actor.server_id)).channel_id in here:
            return
        if allowed and here.isdisjoint(allowed):
            raise RefusedError(
                msg("In this server, games are shared in {channels}.", channels=channel_links(allowed))
            )


async def _take_down_all(transaction: Transaction, user_id: int) -> None:
    for posted in await shares_sql.posts_of(transaction.db, user_id):
        _take_down(transaction, posted)


def _take_down(transaction: Transaction, posted: Posted) -> None:
    # In a conversation the bot can only answer, so it can't change a post later.
    if not is_conversation(posted.server_id):
        payload = {"channel_id": posted.channel_id, "message_id": posted.message_id}
        transaction.schedule(
            Job(TAKE_DOWN_JOB, posted.share_id, transaction.now, payload=payload, server_id=posted.server_id)
        )
