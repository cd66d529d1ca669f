"""All that the stand-in holds, and what members and moderators can do to it."""

from collections import defaultdict
from collections.abc import Callable

from discord import Permissions

from tests.standin import interactions
from tests.standin.gateway import Gateway
from tests.standin.interactions import Interaction, Option
from tests.standin.world import EPHEMERAL, Channel, Message, Payload, new_id, server_payload

TOKEN = "stand-in.not-a-real.bot-token"


class Discord:
    def __init__(self) -> None:
        self.gateway = Gateway(TOKEN, self._servers)
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        self.commands: list[Payload] = []
        # Each is told of every message that is posted or rewritten, before the bot hears back.
        self.watchers: list[Callable[[Message, Interaction | None], None]] = []
        self.server_id = new_id()

    def add_channel(self, server_id: int | None = None) -> Channel:
        channel = Channel(server_id or self.server_id)
        self.channels[channel.id] = channel
        self.gateway.dispatch("CHANNEL_CREATE", channel.payload())
        return channel

    def add_thread(self, parent: Channel, thread_id: int) -> Channel:
        thread = self.channels[thread_id] = Channel(parent.server_id, thread_id, parent)
        self.gateway.dispatch("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    def delete_channel(self, channel: Channel) -> None:
        """With its threads."""
        self.channels = {
            key: kept for key, kept in self.channels.items() if channel not in (kept, kept.parent)
        }
        self.gateway.dispatch("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel.payload())

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Withdraw exactly these from the bot."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True))
        self.gateway.dispatch("CHANNEL_UPDATE", channel.payload())

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self.gateway.dispatch("THREAD_UPDATE", thread.payload())

    def command(self, user_id: int, channel: Channel, name: str, **options: Option) -> Interaction:
        data = interactions.command_data(name, options)
        return self.deliver(Interaction(interactions.COMMAND, user_id, channel, data))

    def autocomplete(self, user_id: int, channel: Channel, name: str, **typed: Option) -> Interaction:
        """The first option is the one being typed."""
        data = interactions.command_data(name, typed, focused=next(iter(typed)))
        return self.deliver(Interaction(interactions.AUTOCOMPLETE, user_id, channel, data))

    def click(self, user_id: int, message: Message, control: str) -> Interaction:
        data = interactions.click_data(message, control)
        return self.deliver(Interaction(interactions.CLICK, user_id, message.channel, data, message))

    def deliver(self, interaction: Interaction) -> Interaction:
        self.interactions[interaction.token] = interaction
        self.gateway.dispatch("INTERACTION_CREATE", interaction.payload())
        return interaction

    def post(self, channel: Channel, body: Payload, answers: Interaction | None = None) -> Message:
        message = Message(channel, private=bool(body.get("flags", 0) & EPHEMERAL))
        self.messages[message.id] = message
        return self.write(message, body, answers)

    def write(self, message: Message, body: Payload, answers: Interaction | None = None) -> Message:
        message.change(body)
        if "content" in body:
            if answers:
                answers.replies.append(message)
                answers.settled.set()
            for watch in self.watchers:
                watch(message, answers)
        return message

    def _servers(self) -> list[Payload]:
        by_server: defaultdict[int, list[Channel]] = defaultdict(list, {self.server_id: []})
        for channel in self.channels.values():
            by_server[channel.server_id].append(channel)
        return [server_payload(server_id, channels) for server_id, channels in by_server.items()]
