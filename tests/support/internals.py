"""Every use of SimCord's internals, in one place."""

import discord
import simcord
from simcord import _dpy_internals, interactions
from simcord.backend import access, serializers
from simcord.backend.models import Overwrite
from simcord.results import InteractionResult


def hurry(monkeypatch):
    """Take out SimCord's needless waiting and spinning, and its impatience."""
    settle, real_time = simcord.Env._settle_internal, _dpy_internals.real_monotonic

    def settle_sooner(env, *, timeout=None, idle=0.001, **options):
        # It waits 50 ms to see that a bot is idle, but only five seconds for one to start on a busy machine.
        return settle(env, timeout=max(timeout or 0, env.settle_timeout), idle=idle, **options)

    monkeypatch.setattr(simcord.Env, "_settle_internal", settle_sooner)
    # A timer that is due while the bot is busy is looked at again every microsecond.
    monkeypatch.setattr(_dpy_internals, "real_monotonic", lambda: real_time() + 0.001)


def as_the_bot(env):
    """Run test code on the bot's clocks. SimCord's own `time_context` leaves the event loop's clock real."""
    return env._bot_scope()


def snapshot(env, message):
    """A message as a client holds it now, to be clicked after it has changed."""
    return dict(
        serializers.message_payload(env.backend, env.backend.get_message(_channel_id(message), message.id))
    )


def prepare_click(env, member, seen, custom_id):
    """A click on a snapshot. The id need not be on the message: it is put there."""
    data = {"custom_id": custom_id, "component_type": 2}
    record, payload = interactions.base_payload(
        env.backend,
        type=3,
        channel_id=int(seen["channel_id"]),
        guild_id=member.guild.id,
        user_id=member.id,
        data=data,
    )
    button = {"type": 2, "style": 2, "label": "x", "custom_id": custom_id}
    payload["message"] = seen | {"components": [{"type": 1, "components": [button]}]}
    record.source_message_id = int(seen["id"])
    return record, payload


async def deliver(env, *clicks):
    """All at once, before the bot has seen any."""
    for _, payload in clicks:
        env.backend.emit("INTERACTION_CREATE", payload)
    await env.settle(idle=0.001)
    return [InteractionResult(env, record) for record, _ in clicks]


def uploads_of(env, message):
    return [env.backend.cdn.get(attachment.url) for attachment in message.attachments]


def edit_thread(env, thread, **changes):
    metadata = env.backend.get_channel(thread.id).thread_metadata
    for name, value in changes.items():
        setattr(metadata, name, value)
    env.backend.announce_channel_update(thread.id)


def is_archived(env, thread):
    return env.backend.get_channel(thread.id).thread_metadata.archived


def lose_the_reply_to_deferrals(monkeypatch):
    """Discord takes each deferral, but the connection breaks before the bot hears so."""
    defer = discord.InteractionResponse.defer

    async def defer_unawares(response, **options):
        await defer(response, **options)
        response._response_type = None
        raise ConnectionResetError

    monkeypatch.setattr(discord.InteractionResponse, "defer", defer_unawares)


async def deny(env, channel, **permissions):
    """Take permissions from everyone in a channel."""
    everyone = env.backend.get_channel(channel.id).guild_id
    denied = discord.Permissions(**permissions).value
    env.backend.set_overwrite(channel.id, Overwrite(target_id=everyone, type=0, allow=0, deny=denied))
    await env.settle(idle=0.001)


def delete_channel(env, channel):
    env.backend.delete_channel(channel.id)


def delete_message(env, message):
    env.backend.delete_message(_channel_id(message), message.id)


def remove_bot(env, server):
    env.backend.remove_guild(server.id)


def begin_outage(env, server):
    env.backend.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True})


def end_outage(env, server):
    payload = serializers.guild_create_payload(env.backend, env.backend.get_guild(server.id))
    env.backend.emit("GUILD_CREATE", dict(payload) | {"unavailable": False})


def remove_role(env, member, role):
    env.backend.remove_member_role(member.guild.id, member.id, role.id)


def _channel_id(message):
    return getattr(message, "channel_id", None) or message.channel.id


async def drop_gateway(env, for_seconds):
    with env._bot_scope():
        env.bot.dispatch("shard_disconnect", 0)
    await env.advance_time(for_seconds)
    with env._bot_scope():
        env.bot.dispatch("shard_resumed", 0)
    await env.settle(idle=0.001)


def can_view(env, member, channel_id):
    """SimCord's own answer, which owes nothing to the bot's."""
    return access.channel_accessible(env.backend, channel_id, member.id)


async def overwrite(env, channel, target, **permissions):
    """Set what a role or a member may do in a channel. With no permissions, the overwrite is empty."""
    allow, deny = discord.PermissionOverwrite(**permissions).pair()
    kind = 0 if isinstance(target, simcord.RoleHandle) else 1
    env.backend.set_overwrite(channel.id, Overwrite(target.id, kind, allow.value, deny.value))
    await env.settle(idle=0.001)


async def create_thread(env, channel, members, *, private=False):
    thread = env.backend.create_thread(channel.id, "chat", members[0].id, type=12 if private else 11)
    for member_id in (env.backend.bot_user.id, *(member.id for member in members)):
        env.backend.add_thread_member(thread.id, member_id)
    await env.settle(idle=0.001)
    return simcord.ChannelHandle(env, members[0].guild, thread)


def archive(env, thread):
    """Discord leaves an archived thread out of what it sends at the next start, as SimCord does not."""
    edit_thread(env, thread, archived=True)
    env.backend.get_guild(env.backend.get_channel(thread.id).guild_id).thread_ids.remove(thread.id)


async def obfuscate(env, channel):
    """Tell the bot of a channel as Discord does of one that it may not view."""
    payload = serializers.channel_payload(env.backend, env.backend.get_channel(channel.id))
    env.backend.emit("CHANNEL_UPDATE", {**payload, "name": "___hidden___", "permission_overwrites": []})
    await env.settle(idle=0.001)


def add_role(env, member, role):
    env.backend.add_member_role(member.guild.id, member.id, role.id)


def all_channels(env):
    """Every channel, thread and DM, with its server if it has one."""
    return list(env.backend.channels.values())


def all_messages(env):
    return [message for messages in env.backend.messages.values() for message in messages.values()]


def text_files_of(env, message):
    """The contents of the files on one of `all_messages`, by name, without pictures."""
    files = (each for each in message.attachments if not each["filename"].endswith((".png", ".gif")))
    return {each["filename"]: env.backend.cdn.get(each["url"]) for each in files}


def slash_commands(env, member, channel):
    """The slash commands that Discord offers here, each with its options."""
    roots = env.backend.visible_commands(user_id=member.id, channel_id=channel.id)
    leaves = (leaf for root in roots for leaf in interactions.command_leaves(root))
    return {" ".join(path): leaf.get("options") or [] for path, leaf in leaves}


async def use_control(env, member, channel, message, custom_id, values=None):
    """Press a button, or choose in a menu, on one of `all_messages`. The id need not be on the message."""
    kind = 2 if values is None else 3
    data = {"custom_id": custom_id, "component_type": kind} | ({"values": values} if values else {})
    record, payload = interactions.base_payload(
        env.backend,
        type=3,
        channel_id=channel.id,
        guild_id=env.backend.get_channel(channel.id).guild_id,
        user_id=member.id,
        data=data,
    )
    control = {"type": kind, "custom_id": custom_id, "style": 2, "label": "x", "options": []}
    payload["message"] = {
        **serializers.message_payload(env.backend, message),
        "components": [{"type": 1, "components": [control]}],
    }
    record.source_message_id = message.id
    return (await deliver(env, (record, payload)))[0]
