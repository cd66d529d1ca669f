"""What a member sends, and the record of what came back."""

import asyncio
from dataclasses import dataclass, field

from tests.standin.clock import CLOCK
from tests.standin.waiting import PATIENCE_SECONDS
from tests.standin.world import (
    BOT_ID,
    IN_SERVER,
    SERVER_INSTALL,
    USER_INSTALL,
    Channel,
    Message,
    Payload,
    member_payload,
    new_id,
    user_payload,
)

COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4
FIRST_RESPONSE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
# For an interaction that only a user's install allows.
MOST_FOLLOW_UPS = 5

Option = str | int | bool


@dataclass(eq=False)
class Interaction:
    kind: int
    user_id: int
    channel: Channel
    data: Payload
    clicked: Message | None = None
    locale: str = "en-US"
    # The member's own, as bits.
    permissions: int = 0
    # Whose own install allows it, where nothing else does. For a click, that need not be who clicked.
    installer: int | None = None
    # Whether Discord shows every answer to this member alone.
    forced_private: bool = False
    follow_ups: int = 0
    id: int = field(default_factory=new_id)
    sent_at: float = field(default_factory=CLOCK.monotonic)
    # How long the first try at a response took, even if that was too long.
    seconds: float | None = None
    acknowledged: bool = False
    deferred: bool = False
    original: Message | None = None
    replies: list[Message] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    # Set once the member has been shown something, or never can be.
    settled: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def token(self) -> str:
        return f"interaction-secret-{self.id}"

    @property
    def text(self) -> str:
        return "\n".join(reply.text for reply in self.replies)

    @property
    def control(self) -> str:
        """The button's id or the menu's value, for a click."""
        return str((self.data.get("values") or [self.data.get("custom_id", "")])[0])

    @property
    def options(self) -> dict[str, Option]:
        """A subcommand's."""
        given = [option for command in self.data.get("options", ()) for option in command.get("options", ())]
        return {option["name"]: option["value"] for option in given}

    async def answer(self) -> "Interaction":
        """Raises TimeoutError."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self.settled.wait()
        return self

    def payload(self) -> Payload:
        owners = (
            {USER_INSTALL: self.installer} if self.installer else {SERVER_INSTALL: self.channel.server_id}
        )
        common = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "locale": self.locale,
            "channel": self.channel.payload(),
            "authorizing_integration_owners": {str(kind): str(owner) for kind, owner in owners.items()},
            "context": self.channel.context,
            "app_permissions": str(self.channel.permissions.value),
            "attachment_size_limit": 10 * 2**20,
            "data": self.data,
        } | ({"message": self.clicked.payload()} if self.clicked else {})
        if self.channel.context != IN_SERVER:
            return common | {"user": user_payload(self.user_id)}
        return common | {
            "guild_id": str(self.channel.server_id),
            "guild": {"id": str(self.channel.server_id), "locale": "en-US", "features": []},
            "member": member_payload(self.user_id) | {"permissions": str(self.permissions)},
        }


def command_data(name: str, options: dict[str, Option], focused: str | None = None) -> Payload:
    """`name` is like "loa move". The option `opponent` is a user's id."""
    group, _, subcommand = name.partition(" ")
    filled = [_option(key, value) | {"focused": key == focused} for key, value in options.items()]
    data = {
        "id": "1",
        "type": 1,
        "name": group,
        "options": [{"type": 1, "name": subcommand, "options": filled}] if subcommand else filled,
    }
    if opponent := int(options.get("opponent", 0)):
        users, members = {str(opponent): user_payload(opponent)}, {str(opponent): member_payload(opponent)}
        return data | {"resolved": {"users": users, "members": members}}
    return data


def without_members(data: Payload) -> Payload:
    """Outside a server, an option that names someone gives a user, and no member."""
    return data | {"resolved": {"users": data["resolved"]["users"]}} if "resolved" in data else data


def click_data(message: Message, control: str) -> Payload:
    """For a button's id or a menu option's value. Raises LookupError."""
    for item in (item for row in message.components for item in row["components"]):
        if item.get("custom_id") == control:
            return {"component_type": 2, "custom_id": control}
        if any(option["value"] == control for option in item.get("options", ())):
            return {"component_type": 3, "custom_id": item["custom_id"], "values": [control]}
    raise LookupError(f"{control} is not among {message.controls()}")


def pick_data(message: Message, menu_id: str, chosen: tuple[int, ...]) -> Payload:
    """For a menu of members. Raises LookupError."""
    if menu_id not in message.controls():
        raise LookupError(f"{menu_id} is not among {message.controls()}")
    resolved = {"users": {str(each): user_payload(each) for each in chosen}}
    return {"component_type": 5, "custom_id": menu_id, "values": [*map(str, chosen)], "resolved": resolved}


def _option(name: str, value: Option) -> Payload:
    if name == "opponent":
        return {"name": name, "type": 6, "value": str(value)}
    return {"name": name, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
