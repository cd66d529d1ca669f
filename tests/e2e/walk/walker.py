"""Members who do anything that Discord offers them. Commands and controls are found, not listed here."""

from collections import Counter, deque
from functools import partial

from discord import AppCommandOptionType as Kind
from discord import AppCommandType

from bot.rules import GAMES
from tests.e2e.walk.oracle import Oracle, Step
from tests.support import internals
from tests.support.club import MINUTE, controls, labels

_GAME_FILE = b'[Game "Jul-Gonu"]\n\n1. a1-a2 a4-a3 2. b1-b2 b4-b3\n'
_BUTTON, _MENU, _MEMBERS, _ROLES, _CHANNELS = 2, 3, 5, 6, 8


class Walker:
    def __init__(self, world, oracle: Oracle):
        self.world, self.env, self.chance, self.oracle = world, world.env, world.chance, oracle
        # How often each command and each kind of control was used. The least used is tried next.
        self.used = Counter()
        self.diary = deque(maxlen=25)
        self.steps = 0
        # Every control id that anyone was ever shown, by its kind.
        self._shown = {}

    def commands(self):
        return internals.slash_commands(self.env, self.world.rex, self.world.club.channel)

    async def walk(self, steps):
        """Start some matches and a tournament, give every command once, and then take random steps."""
        commands = self.commands()
        weights = {
            self.give_command: 30,
            self.use_control: 30,
            self.use_stale_control: 10,
            self.look_at_match: 6,
            self.move: 14,
            self.start_match: 2,
            self.seek_help: 2,
            self.play_behind_shut_door: 2,
            self.start_from_old_match: 2,
            self.choose_entity: 2,
            self.use_context_menu: 1,
            self.hold_tournament: 1,
            self.change_world: 8,
        }
        try:
            await self.oracle.judge(Step())
            for channel in self.world.channels:
                await self.start_match(channel)
            await self.hold_tournament(self.world.channels[1])
            for name in self.chance.sample(sorted(commands), len(commands)):
                await self.give_command(name)
                if self.chance.random() < 0.5:
                    await self.use_control()
            last = self.steps + steps
            while self.steps < last:
                await self.chance.choices(list(weights), list(weights.values()))[0]()
        except Exception as error:
            error.add_note("\n".join(["The last steps:", *self.diary]))
            raise

    async def give_command(self, name=None):
        member, channel = self._somebody(in_server=bool(name))
        commands = internals.slash_commands(self.env, member, channel)
        name = name or self._least_used(commands, "/{}".format)
        # Otherwise most of a referee's commands would end at the first check.
        is_for_referees = name.startswith(("referee", "tournament")) and self.chance.random() < 0.6
        if is_for_referees or name not in commands:
            member, channel = self._somebody(self.world.rex, in_server=True)
            commands = internals.slash_commands(self.env, member, channel)
        given = {}
        for option in commands.get(name, ()):
            if option.get("required") or self.chance.random() < 0.4:
                given[option["name"]] = await self._value(member, channel, name, option)
        if name in commands:
            await self._slash(member, channel, name, **given)

    async def use_control(self):
        """Use a control on a message that the member can see."""
        member = self.chance.choice(self.world.members)
        offered = {}
        for message, channel in self._messages_for(member)[-40:]:
            for control_id, use in _uses(message):
                offered.setdefault(_kind(control_id), []).append((channel, message, *use))
        if offered:
            await self._use(member, *self.chance.choice(offered[self._least_used(offered)][-8:]))

    async def use_stale_control(self):
        """Use anyone's control on a private message, as if the member had once been shown it."""
        member = self.chance.choice(self.world.members)
        if own := [each for each in self._messages_for(member) if each[0].is_ephemeral]:
            message, channel = self.chance.choice(own[-5:])
            kind = self.chance.choice(sorted(self._shown))
            await self._use(member, channel, message, self.chance.choice(self._shown[kind]))

    async def choose_entity(self):
        """Choose in one of Discord's own menus of members, roles or channels."""
        world, offered = self.world, []
        pools = {_MEMBERS: [world.club.ann, world.club.cat], _ROLES: [world.staff], _CHANNELS: world.channels}
        for member in world.members:
            for message, channel in self._messages_for(member):
                menus = [each for each in controls(message) if each["type"] in pools and channel.guild]
                offered += [(member, channel, message, each) for each in menus]
        if offered:
            member, channel, message, menu = self.chance.choice(offered)
            pools[_CHANNELS] = self._channels_of(member)
            chosen = self.chance.choice(pools[menu["type"]])
            self.used[menu["custom_id"]] += 1
            self.diary.append(f"{member.name} chooses {chosen.name} in {menu['custom_id']}")
            shown = next(each for each in channel.history(viewer=member) if each.id == message.id)
            await self._finish(
                member, channel, await member.select(shown, [chosen], custom_id=menu["custom_id"])
            )

    async def use_context_menu(self):
        member, channel = self._somebody(in_server=True)
        for command in self.env.bot.tree.get_commands(type=AppCommandType.user) if channel.guild else ():
            self.diary.append(f"{member.name} chooses {command.name} on Cat in #{channel.name}")
            await self._finish(
                member, channel, await member.context_menu(channel, command.name, self.world.club.cat)
            )

    async def look_at_match(self):
        member, channel = self._somebody()
        name = self.chance.choice(["history", "games", "match replay", "match board"])
        given = {"match": str(self._any_match())} if " " in name else {"player": self._anyone(channel)}
        await self._slash(member, channel, name, **given)

    async def move(self, match=None, near=None):
        running = [each for each in self.oracle.matches.values() if not each.result]
        match = self.oracle.matches[match.id] if match else running and self.chance.choice(running)
        mover = match and not match.result and self.oracle.member(match.mover.id)
        if mover:
            member, channel = self._somebody(mover, near=near or match.place.home_id)
            move = self.chance.choice(self.oracle.game_of(match).legal_moves())
            given = {"move": str(move), "match": str(match.id)}
            answer = await self._slash(member, channel, f"{match.form.kind.key} move", **given)
            self.oracle.check_move_was_taken(match, answer)

    async def start_match(self, channel=None):
        channel = channel or self.chance.choice([*self.world.channels, self.world.secret])
        members = [each for each in self.world.members if self.world.can_see(each, channel.id)]
        if len(members) > 1:
            one, other = self.chance.sample(members, 2)
            game, clock = self.chance.choice(list(GAMES)), self.chance.choice(["3d", "10m+10s", "1d"])
            known = set(self.oracle.matches)
            card = await self._slash(
                one, channel, f"{game} challenge", clock=clock, rated=self.chance.random() < 0.5
            )
            await self._click(other, card, "Accept")
            for match_id in self.oracle.matches.keys() - known:
                for _ in range(self.chance.randrange(4)):
                    await self.move(self.oracle.matches[match_id])

    async def play_behind_shut_door(self):
        """Shut a running match's channel to the bot, move from the most private place, and let time pass."""
        by_id = {each.id: each for each in self.world.channels}
        if live := [each for each in self.oracle.live_matches() if each.place.channel_id in by_id]:
            match = self.chance.choice(live)
            channel = by_id[match.place.channel_id]
            await self.change_world(partial(self.world.let_bot, channel, view_channel=False))
            await self.move(match, near=self.chance.choice([self.world.secret, self.world.channels[1]]).id)
            await self.change_world(partial(self.world.pass_time, 2 * MINUTE))
            await self.change_world(partial(self.world.let_bot, channel))

    async def start_from_old_match(self):
        """Play on from one's own match, if possible one whose channel is out of sight by now."""
        own = [
            (self.oracle.member(each.id), match)
            for match in self.oracle.matches.values()
            for each in match.players
        ]
        own = [(member, match) for member, match in own if member]
        hidden = [
            (member, match) for member, match in own if not self.world.can_see(member, match.place.channel_id)
        ]
        if own:
            member, match = self.chance.choice(hidden or own)
            member, channel = self._somebody(member, in_server=True)
            await self._click(
                member,
                await self._slash(member, channel, "match explore", match=str(match.id)),
                "Play from here",
            )
            await self._click(
                member, await self._slash(member, channel, "match board", match=str(match.id)), "Rematch"
            )

    async def seek_help(self):
        """Try to have the computer look at the position of one's own running match."""
        live = [each for each in self.oracle.live_matches() if each.moves]
        if live and (mover := self.oracle.member((match := self.chance.choice(live)).mover.id)):
            member, channel = self._somebody(mover)
            game, key = self.oracle.game_of(match), match.form.kind.key
            given = {"position": str(game.position)}
            if match.form.variant != "standard":
                given["variant"] = match.form.variant
            board = await self._slash(member, channel, f"{key} explore", **given)
            for label in labels(board) if board else ():
                if label in ("Computer's view", "Play from here"):
                    await self._click(member, board, label)
            await self._slash(member, channel, f"{key} computer", level=3, **given)

    async def hold_tournament(self, channel=None):
        channel = channel or self.chance.choice(self.world.channels)
        members = [each for each in self.world.members if self.world.can_see(each, channel.id)]
        if referee := next(filter(self.oracle.is_referee, members), None):
            name, kind = (
                f"Cup{self.steps}x",
                self.chance.choice(["knockout", "knockout", "swiss", "round-robin"]),
            )
            given = {"name": name, "format": kind, "game": self.chance.choice(list(GAMES))}
            card = await self._slash(referee, channel, "tournament create", **given)
            for member in self.chance.sample(members, min(len(members), 4)):
                await self._click(member, card, "Join")
            if self.chance.random() < 0.3:
                await self.change_world(self.world.shut_or_open)
            await self._slash(referee, channel, "tournament start", tournament=name)

    async def change_world(self, event=None):
        self.diary.append(await (event or self.chance.choice(self.world.events()))())
        await self.env.settle(idle=0.001)
        await self._judge(Step())

    async def _value(self, member, channel, command, option):
        """Fill in an option by its declaration. A few names of free text get something that makes sense."""
        kind, name = Kind(option["type"]), option["name"]
        if option.get("choices"):
            return self.chance.choice(option["choices"])["value"]
        if option.get("autocomplete"):
            self.diary.append(
                f"{member.name} asks for suggestions for {name} of /{command} in #{channel.name}"
            )
            asker = (member, channel) if channel.guild else (member.user,)
            choices = await asker[0].autocomplete(*asker[1:], command, name, "")
            await self._judge(Step(member, channel, suggestions=[each["name"] for each in choices]))
            if choices and self.chance.random() < 0.6:
                return self.chance.choice(choices)["value"]
            return str(self.chance.randint(1, 3) if name == "tournament" else self._any_match())
        if kind is Kind.string and name == "position" and (live := self.oracle.live_matches()):
            return str(self.oracle.game_of(self.chance.choice(live)).position)
        return {
            Kind.string: {"name": f"Cup{self.steps}x", "starts": "in 2 hours"}.get(name, "Because"),
            Kind.integer: option.get("min_value", 0) + self.chance.randrange(2),
            Kind.boolean: self.chance.random() < 0.5,
            Kind.user: self._anyone(channel),
            Kind.channel: self.chance.choice(self._channels_of(member) or [channel]),
            Kind.role: self.world.staff,
            Kind.attachment: ("game.txt", _GAME_FILE),
        }[kind]

    async def _slash(self, member, channel, command, /, **given):
        self.used[f"/{command}"] += 1
        shown = {key: getattr(value, "name", value) for key, value in given.items()}
        self.diary.append(f"{member.name} gives /{command} {shown} in #{channel.name}")
        asker = (member, channel) if channel.guild else (member.user,)
        return await self._finish(member, channel, await asker[0].slash(*asker[1:], command, **given))

    async def _click(self, member, shown, label):
        for message, channel in self._messages_for(member):
            if shown and message.id == shown.id and label in labels(message):
                control = next(each for each in controls(message) if each.get("label") == label)
                await self._use(member, channel, message, control["custom_id"])

    async def _use(self, member, channel, message, custom_id, value=None):
        self.used[_kind(value or custom_id)] += 1
        self.diary.append(f"{member.name} uses {value or custom_id} in #{channel.name}")
        result = await internals.use_control(self.env, member, channel, message, custom_id, value and [value])
        await self._finish(member, channel, result)

    async def _finish(self, member, channel, result):
        assert result.acknowledged, "Every request gets an answer."
        answer = result.response or next(iter(result.followups), None)
        self.diary.append(f"    {answer.content[:150]!r}" if answer else "    (no message)")
        await self._judge(Step(member, channel))
        return answer

    async def _judge(self, step):
        self.steps += 1
        for message in await self.oracle.judge(step):
            for control_id, _ in _uses(message):
                self._shown.setdefault(_kind(control_id), []).append(control_id)

    def _somebody(self, member=None, *, near=None, in_server=False):
        """Choose a member, and a place where they can be: the bot's DM, a channel or a thread."""
        member = member or self.chance.choice(self.world.members)
        places = self.world.places_of(member)
        if not places or (not in_server and self.chance.random() < 0.12):
            return member, member.user.dm_channel
        likely = [each for each in places if each.id == near] or [
            each for each in places if not each.is_thread
        ]
        return member, self.chance.choice(likely if self.chance.random() < 0.7 else places)

    def _messages_for(self, member):
        """The messages with controls that a member can see, the newest last, each with its channel."""
        places = {each.id: each for each in (*self.world.places_of(member), member.user.dm_channel)}
        seen = (
            each for each in internals.all_messages(self.env) if each.components and each.channel_id in places
        )
        return [
            (each, places[each.channel_id])
            for each in sorted(seen, key=lambda each: each.id)
            if each.visible_to(member.id)
        ]

    def _channels_of(self, member):
        return [each for each in self.world.channels if self.world.can_see(member, each.id)]

    def _anyone(self, channel):
        member = self.chance.choice(self.world.members)
        return member if channel.guild and self.world.is_present(member) else member.user

    def _any_match(self):
        return self.chance.choice(list(self.oracle.matches) or [1])

    def _least_used(self, names, key=str):
        return min(sorted(names), key=lambda name: self.used[key(name)] + 2 * self.chance.random())


def _uses(message):
    """Each control id that a message offers, and the button's id or the menu's id and value that sends it."""
    for control in controls(message):
        if control["type"] == _BUTTON and "custom_id" in control and not control.get("disabled"):
            yield control["custom_id"], (control["custom_id"],)
        elif control["type"] == _MENU:
            # The oracle reads English.
            for option in (each for each in control["options"] if "language:" not in each["value"]):
                yield option["value"], (control["custom_id"], option["value"])


def _kind(control_id):
    return control_id.partition(":")[0]
