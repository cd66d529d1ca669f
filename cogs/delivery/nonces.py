"""The nonce by which Discord recognises a second try at one message."""

import hashlib

from bot.jobs import Job
from bot.matches.model.match import Match


def nonce_for(job: Job, match: Match) -> str:
    """Return a nonce that is the same for every try at a job's message, and within Discord's 25 characters.

    The match's own version would not do: a restart changes it, when it gives the clock its time back.
    """
    identity = (match.place.channel_id, match.id, str(job.kind), job.version, job.payload.get("since"))
    return hashlib.blake2s(repr(identity).encode(), digest_size=10).hexdigest()
