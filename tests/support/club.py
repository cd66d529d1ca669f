"""A server with four members and the real bot in it, and short ways to do what members do."""

import re
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from typing import NamedTuple

import simcord

from bot.app import create_bot
from bot.config import FixedSettings
from bot.matches.match_rows import changing_columns, fixed_columns
from bot.rules import new_game
from tests.support import internals, limits
from tests.support.head_start import new_database
from tests.support.stored import Stored

MINUTE, HOUR, DAY = 60, 3600, 86400
# Ample for a busy machine. SimCord waits out any shorter timer in real time, so tests jump past those.
_PATIENCE_SECONDS = 30
_SHEET_LINE = re.compile(r"-# (\d+\. |Taken back: |The board after move |\*\*.+ · match #).*")


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    """Of the buttons that can be pressed."""
    return [
        control["label"]
        for control in controls(message)
        if "label" in control and not control.get("disabled")
    ]


def id_of(message, label):
    return next(control["custom_id"] for control in controls(message) if control.get("label") == label)


def options(message):
    return [option["label"] for control in controls(message) for option in control.get("options", [])]


async def choose(member, message, label):
    """Pick the first option, of any menu, whose label starts like this."""
    for control in controls(message):
        for option in control.get("options", []):
            if option["label"].startswith(label):
                return await member.select(message, [option["value"]], custom_id=control["custom_id"])
    raise AssertionError(f"no option {label!r} among {options(message)}")


def answer(result):
    """The message that answers. A refused choice in a menu is deferred, and answered by a follow-up."""
    return result.followups[0] if result.deferred and result.followups else result.response


def private(result):
    """The text of an answer that only its asker sees."""
    assert answer(result).ephemeral, answer(result).content
    return answer(result).content


class Table(NamedTuple):
    """One match: its number, its command, its players in the order of play, and where its boards are."""

    number: int
    game: str
    players: tuple
    home: simcord.ChannelHandle
    club: "Club"

    @property
    def boards(self):
        """The old ones too, of which a line of the score sheet is left. In a thread that names no match."""
        shown = [m for m in self.club.public(self.home) if m.attachments or _SHEET_LINE.fullmatch(m.content)]
        named = re.compile(rf"match #{self.number}\b")
        return [m for m in shown if named.search(m.content) or not (m.attachments or "match #" in m.content)]

    @property
    def board(self):
        return self.boards[-1]

    @property
    def mover(self):
        return next(player for player in self.players if player.mention in self.board.content)

    async def play(self, *moves):
        for move in moves:
            result = await self.mover.slash(self.home, f"{self.game} move", move=move, match=str(self.number))
            assert not result.response.ephemeral, result.response.content
        return result

    async def command(self, member, name):
        return await member.slash(self.home, f"match {name}", match=str(self.number))

    async def let_everyone_move(self):
        """Play any legal moves until it is too late to abort. A match with the computer is left alone."""
        while (match := self.club.match(self)).terms.level is None and not match.has_everyone_moved:
            game = self.club.game(self)
            move = str(game.legal_moves()[0])
            await self.players[game.seat].slash(
                self.home, f"{self.game} move", move=move, match=str(self.number)
            )
            assert len(self.club.moves(self)) > len(game.moves), f"{move} was not played"

    async def resign(self, member):
        """Lose by resignation, after enough moves that it does not abort the match."""
        await self.let_everyone_move()
        return await self.resign_at_once(member)

    async def resign_at_once(self, member):
        asked = await self.command(member, "resign")
        return await member.click(asked.response, label="Confirm")


class Club:
    def __init__(self, env, settings):
        self.env, self.settings, self.members = env, settings, []
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("games")
        self.ann, self.bob, self.cat, self.dan = map(self.join, ("Ann", "Bob", "Cat", "Dan"))

    def join(self, name, **options):
        self.members.append(self.server.add_member(self.env.create_user(name), **options))
        return self.members[-1]

    @property
    def stored(self):
        return Stored(self.settings.database, self.members)

    def sql(self, statement, *values):
        """Only for tests whose subject is the file: its format, damage to it, or what is gone from it."""
        with closing(sqlite3.connect(self.settings.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def match(self, table):
        return self.stored.match(table.number)

    def moves(self, table):
        return list(self.match(table).moves)

    def game(self, table):
        match = self.match(table)
        game = new_game(match.form.kind.key, match.form.variant, match.form.rules, position=match.terms.start)
        for move in match.moves:
            game = game.play(move)
        return game

    def forge(self, table, **changes):
        """Change fields of a stored `Match` behind the bot's back, so that nothing follows from it."""
        match = self.match(table)
        old, new = (
            fixed_columns(each) | changing_columns(each) for each in (match, replace(match, **changes))
        )
        for column, value in new.items() - old.items():
            self.sql(f"UPDATE matches SET {column} = ? WHERE id = ?", value, table.number)

    def set_moves(self, table, moves):
        """Put a match straight into a position that would take long to play to."""
        self.forge(table, moves=tuple(map(str, moves)))
        self.forge(table, seat=self.game(table).seat)

    def result(self, table):
        """ "white", "black", "draw" or "void", or None while it is played."""
        match = self.match(table)
        if match is None or match.result is None:
            return None
        return "void" if match.result.void else str(match.result.winner or "draw")

    def is_closed_as_damaged(self, table):
        """For a match that can't be read, and so has no `result`."""
        statement = "SELECT void, ending FROM matches WHERE id = ? AND ended_at"
        return self.sql(statement, table.number) == [(True, "damaged")]

    async def change_settings(self, server_id=None, **changes):
        """As a manager does in `/settings`."""
        with internals.as_the_bot(self.env):
            servers = self.env.bot.services.servers
            await servers.change_settings(server_id or self.server.id, lambda old: replace(old, **changes))

    def public(self, channel=None):
        history = (channel or self.channel).history()
        return [message for message in history if not message.flags.ephemeral and not message.is_system()]

    def mark(self):
        return len(self.env.http_requests)

    def pings(self, since=0):
        """Whom Discord would notify: those that a new public message mentions and allows."""
        found = []
        for request in self.env.http_requests[since:]:
            if request.method == "POST" and request.json and request.json.get("type", 4) == 4:
                body = request.json.get("data") or request.json
                allowed = body.get("allowed_mentions", {}).get("users", [])
                found += [int(user_id) for user_id in allowed if f"<@{user_id}>" in body["content"]]
        return found

    async def press(self, member, custom_id, channel=None):
        """Press a control that is on no message of this run, as an old or a forged one would be."""
        seen = internals.snapshot(self.env, (await member.slash(channel or self.channel, "stats")).response)
        (result,) = await internals.deliver(
            self.env, internals.prepare_click(self.env, member, seen, custom_id)
        )
        return result

    async def start(self, game="julgonu", white=None, black=None, channel=None, **options):
        """A match in which `white` has challenged. In a rated one the bot assigns the sides."""
        white, black, channel = white or self.ann, black or self.bob, channel or self.channel
        guests = [black]
        if options.get("variant") == "four-player":
            options |= {"partner": self.cat, "opponent2": self.dan}
            guests += [self.cat, self.dan]
        if not options.get("rated"):
            options["side"] = "white"
        card = (await white.slash(channel, f"{game} challenge", opponent=black, **options)).response
        for guest in guests:
            await guest.click(card, label="Accept")
        return self.newest(channel, [white, *guests])

    async def win(self, winner, loser, game="julgonu", **options):
        """A whole match, won by resignation."""
        table = await self.start(game, winner, loser, **options)
        await table.resign(loser)
        return table

    async def against_computer(self, game="julgonu", member=None, **options):
        await (member or self.ann).slash(self.channel, f"{game} computer", **options)
        return self.newest(self.channel, [member or self.ann])

    def newest(self, channel=None, members=None):
        channel = channel or self.channel
        match = self.stored.matches()[-1]
        by_id = {member.id: member for member in members or (self.ann, self.bob, self.cat, self.dan)}
        players = tuple(by_id[player.id] for player in match.players if player.id > 0)
        home = next((thread for thread in channel.threads if thread.id == match.place.home_id), channel)
        return Table(match.id, match.form.kind.key, players, home, self)

    async def restart(self, down_for=0):
        """As after a crash. With `down_for`, as after a clean stop that many seconds ago."""
        old = self.env.bot
        if down_for:
            with internals.as_the_bot(self.env):
                await old.services.stop()
            await self.env.advance_time(down_for)
        if old.live_board:
            await old.live_board.stop()
        await self.env.restart_bot(create_bot(self.settings))
        await release(old)


async def release(bot):
    """SimCord never closes a bot."""
    if bot.live_board:
        await bot.live_board.stop()
    await bot.services.close()


@asynccontextmanager
async def open_club(database, **overrides):
    """On the way out, checks every request that the bot made against Discord's limits."""
    defaults = {"shards": 1, "heartbeat_seconds": 0, "think_seconds": 0.05, "commands_per_minute": 10**6}
    settings = FixedSettings(database=new_database(database), **defaults | {"backups": 0} | overrides)
    async with simcord.run(create_bot(settings), settle_timeout=_PATIENCE_SECONDS) as env:
        try:
            club = Club(env, settings)
            await env.settle(idle=0.001)
            yield club
        finally:
            await release(env.bot)
        for request in env.http_requests:
            limits.check_request(request)
