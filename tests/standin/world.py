"""Discord's servers, channels and messages, each with the payload that describes it."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from discord import Permissions

from tests.standin.clock import CLOCK

Payload = dict[str, Any]

BOT_ID = 900_000_000_000_000_001
NO_SERVER = 0
EPHEMERAL = 1 << 6
GRANTED = Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
# The kinds of install, and the contexts in which a command can be used.
SERVER_INSTALL, USER_INSTALL = 0, 1
IN_SERVER, IN_BOT_DM, IN_PRIVATE_CHANNEL = 0, 1, 2
# The type of the command that Discord adds when an application switches Activities on.
ENTRY_POINT = 4
_IN_PRIVATE_CHANNELS = Permissions(attach_files=True, embed_links=True, mention_everyone=True)
_DISCORD_EPOCH = 1_420_070_400_000
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_serial = itertools.count()


class RefusalError(Exception):
    """Becomes an HTTP error, with one of Discord's own codes."""

    def __init__(self, status: int, code: int = 0, **details: Any) -> None:
        self.status, self.code, self.details = status, code, details


def new_id() -> int:
    return (int(CLOCK.time() * 1000) - _DISCORD_EPOCH) << 22 | next(_serial) % 2**22


def user_payload(user_id: int) -> Payload:
    name = f"member{user_id % 10_000}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member_payload(user_id: int) -> Payload:
    return {"user": user_payload(user_id), "roles": [], "joined_at": _LONG_AGO, "flags": 0}


@dataclass(eq=False)
class Channel:
    """A text channel, a thread if it has a parent, or the bot's DM if it has a recipient.

    With `people` it is their own DM or group DM, which the bot is not in.
    """

    server_id: int
    id: int = field(default_factory=new_id)
    parent: "Channel | None" = None
    denied: Permissions = field(default_factory=Permissions.none)
    # What each of these members is denied. The server's own id stands for everyone but the bot.
    denied_to: dict[int, Permissions] = field(default_factory=dict)
    archived: bool = False
    locked: bool = False
    private: bool = False
    # Whether the bot is a member of the thread.
    joined: bool = True
    recipient: int | None = None
    people: tuple[int, ...] = ()
    name: str = "games"

    @property
    def is_hidden(self) -> bool:
        """Whether it is a private thread that the bot has not joined. Commands still arrive from one."""
        return self.private and not self.joined

    @property
    def permissions(self) -> Permissions:
        """The bot's own."""
        if self.people:
            return _IN_PRIVATE_CHANNELS
        return GRANTED & ~(self.parent or self).denied

    @property
    def context(self) -> int:
        if self.people:
            return IN_PRIVATE_CHANNEL
        return IN_BOT_DM if self.recipient else IN_SERVER

    def gateway_payload(self) -> Payload:
        """A channel that the bot cannot view is obfuscated, and has only the fields that Discord promises."""
        if self.parent or self.permissions.view_channel:
            return self.payload()
        return {"id": str(self.id), "guild_id": str(self.server_id), "type": 0, "position": 0}

    def payload(self) -> Payload:
        if self.people:
            kind = 3 if len(self.people) > 2 else 1
            group = {"owner_id": str(self.people[0]), "name": None, "icon": None} if kind == 3 else {}
            return {
                "id": str(self.id),
                "type": kind,
                "recipients": [*map(user_payload, self.people)],
                **group,
            }
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [user_payload(self.recipient)]}
        common = {"id": str(self.id), "guild_id": str(self.server_id), "name": self.name}
        if self.parent is None:
            return common | {"type": 0, "position": 0, "permission_overwrites": self._overwrites()}
        member = {"id": str(self.id), "user_id": str(BOT_ID), "join_timestamp": _LONG_AGO, "flags": 0}
        if self.joined:
            common["member"] = member
        return common | {
            "type": 12 if self.private else 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 10080,
                "archive_timestamp": _LONG_AGO,
            },
        }

    def _overwrites(self) -> list[Payload]:
        denials = self.denied_to | {BOT_ID: self.denied}
        return [
            {
                "id": str(target),
                "type": int(target != self.server_id),
                "allow": str(self.permissions.value if target == BOT_ID else 0),
                "deny": str(denied.value),
            }
            for target, denied in denials.items()
            if any(each.value for each in denials.values())
        ]


def server_payload(server_id: int, channels: list[Channel]) -> Payload:
    everyone = {"id": str(server_id), "name": "@everyone", "permissions": str(GRANTED.value)}
    return {
        "id": str(server_id),
        "name": "A server",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 100,
        "roles": [everyone],
        "members": [member_payload(BOT_ID)],
        "channels": [channel.gateway_payload() for channel in channels if not channel.parent],
        "threads": [
            each.payload() for each in channels if each.parent and not (each.archived or each.is_hidden)
        ],
    }


@dataclass(eq=False)
class Message:
    """One of the bot's."""

    channel: Channel
    id: int = field(default_factory=new_id)
    private: bool = False
    posted_at: float = field(default_factory=CLOCK.monotonic)
    text: str = ""
    components: list[Payload] = field(default_factory=list)
    attachments: list[Payload] = field(default_factory=list)
    # Whose own install of the app it answered, if the server has none. Its controls work through that.
    installer: int | None = None
    # Whom it notified. An edit notifies nobody.
    pinged: tuple[int, ...] = ()
    # What each member has chosen in each menu. It stays until the message gets different controls.
    kept_choices: dict[tuple[int, str], list[str]] = field(default_factory=dict)

    def change(self, body: Payload) -> None:
        if body.get("components", self.components) != self.components:
            self.kept_choices.clear()
        self.text = body.get("content", self.text) or ""
        self.components = body.get("components", self.components)
        self.attachments = body.get("attachments", self.attachments)

    def controls(self, verb: str = "") -> list[str]:
        """The ids of its buttons and the values of its menus, or those of one verb."""
        items = [item for row in self.components for item in row["components"]]
        choices = [choice for item in items for choice in item.get("options", [item])]
        found = [choice.get("value") or choice["custom_id"] for choice in choices if "url" not in choice]
        return [control for control in found if verb in ("", control.partition(":")[0])]

    def payload(self) -> Payload:
        stored = {"id": str(self.id), "size": 1, "url": "", "proxy_url": ""}
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": user_payload(BOT_ID),
            "content": self.text,
            "components": self.components,
            "attachments": [attachment | stored for attachment in self.attachments],
            "flags": EPHEMERAL * self.private,
            "timestamp": _LONG_AGO,
            "edited_timestamp": None,
        }
