"""The record of what Discord has been sent about a match. It is no part of the match itself."""

from collections.abc import Collection
from typing import NamedTuple

from bot.jobs import Job
from bot.matches.model.match import Match, Place


class Notice(NamedTuple):
    """A posted message that may have to be corrected.

    `kind` is that of the job that posted it, and `number` is its offer's, or else the match's step.
    """

    kind: str
    number: int
    channel_id: int
    message_id: int


class SheetLine(NamedTuple):
    """What a board stands for: the `moves` that led to it, each as (number, seat, move), or a takeback.

    They are copied, because a later takeback can change the match's own list.
    """

    moves_shown: int
    moves: tuple[tuple[int, int, str], ...] = ()
    undone: tuple[str, ...] = ()


class Posts(NamedTuple):
    """The ids of a match's start card and of its newest board, its notices, and that board's line."""

    card_id: int | None = None
    board_id: int | None = None
    notices: tuple[Notice, ...] = ()
    board_line: SheetLine | None = None

    def with_notice(self, notice: Notice) -> "Posts":
        return self._replace(notices=(*self.notices, notice))

    def without(self, notices: Collection[Notice]) -> "Posts":
        return self._replace(notices=tuple(each for each in self.notices if each not in notices))


class Posted(NamedTuple):
    """Where a match is shown after a message, its posts by then, and any job that the message calls for."""

    place: Place
    posts: Posts
    next_job: Job | None = None


class Showing(NamedTuple):
    """A match, what has been posted about it, and in order, the jobs for what is still to be posted."""

    match: Match
    posts: Posts = Posts()
    jobs: tuple[Job, ...] = ()
