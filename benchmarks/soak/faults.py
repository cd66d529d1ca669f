"""The soak's faults. Each begins when it is called, and returns the way to end it."""

from collections.abc import Callable
from functools import partial

from tests.standin.stage import Stage

End = Callable[[], None]


def hung_posts(stage: Stage, server_id: int, seconds: int) -> End:
    return stage.rest.hang(f"POST {_channels_of(stage, server_id)}", with_tokens=True).end


def hung_edits(stage: Stage, server_id: int, seconds: int) -> End:
    return stage.rest.hang(f"PATCH {_channels_of(stage, server_id)}", with_tokens=True).end


def long_429s(stage: Stage, server_id: int, seconds: int) -> End:
    stage.rest.limits.block(_channels_of(stage, server_id), seconds)
    return _ends_by_itself


def silent_link_with_replay(stage: Stage, shard: int, seconds: int) -> End:
    stage.discord.gateway.silence(shard)
    return _ends_by_itself


def silent_link_with_loss(stage: Stage, shard: int, seconds: int) -> End:
    stage.discord.gateway.silence(shard, resumable=False)
    return _ends_by_itself


def shard_down(stage: Stage, shard: int, seconds: int) -> End:
    stage.discord.gateway.take_down(shard)
    return partial(stage.discord.gateway.bring_up, shard)


OF_A_SERVER = (hung_posts, hung_edits, long_429s)
OF_A_SHARD = (silent_link_with_replay, silent_link_with_loss, shard_down)


def _channels_of(stage: Stage, server_id: int) -> str:
    ids = [str(channel.id) for channel in stage.discord.channels.values() if channel.server_id == server_id]
    return f"/channels/({'|'.join(ids)})"


def _ends_by_itself() -> None:
    pass
