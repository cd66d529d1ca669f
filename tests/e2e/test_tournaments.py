"""Whole tournaments, from `create` to the winner."""

import csv
import io

import discord
import pytest

from bot.rules.gamefile import read_games
from tests.support import internals
from tests.support.club import DAY, MINUTE, Table, choose, id_of, labels, private


class Cup:
    def __init__(self, club, players):
        self.club = club
        role = club.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.referee = club.join("Meg", roles=[role])
        members = [
            club.ann,
            club.bob,
            club.cat,
            club.dan,
            *(club.join(f"김{n}") for n in range(5, players + 1)),
        ]
        self.members = {member.id: member for member in members[:players]}

    async def command(self, name, member=None, /, **options):
        return await (member or self.referee).slash(self.club.channel, f"tournament {name}", **options)

    async def open(self, kind, game="julgonu", channel=None, **options):
        options |= {"name": "Spring Cup", "game": game, "format": kind}
        self.card = (
            await self.referee.slash(channel or self.club.channel, "tournament create", **options)
        ).response
        for member in self.members.values():
            assert "You have joined" in private(await member.click(self.card, label="Join"))

    def running(self):
        """Each running match's number, and its White and Black."""
        running = (match for match in self.club.stored.matches() if match.result is None)
        return [(match.id, *(self.members[player.id] for player in match.players)) for match in running]

    def entrants(self):
        return self.club.stored.tournament(1).entrants

    async def move(self, number, channel=None):
        """Play the first move, unless there has been one. A title needs that."""
        table = Table(number, "", (), None, self.club)
        if not self.club.moves(table):
            white = next(white for running, white, _ in self.running() if running == number)
            game = self.club.game(table)
            options = {"move": str(game.legal_moves()[0]), "match": str(number)}
            await white.slash(channel or self.club.channel, f"{game.form.kind.key} move", **options)

    async def resign(self, number, member, channel=None):
        await self.move(number, channel)
        asked = await member.slash(channel or self.club.channel, "match resign", match=str(number))
        await member.click(asked.response, label="Confirm")

    async def rule(self, number, result):
        options = {"match": str(number), "result": result, "reason": "A test"}
        answer = await self.referee.slash(self.club.channel, "referee result", **options)
        if "Confirm" in labels(answer.response):
            await self.referee.click(answer.response, label="Confirm")
        assert self.club.result(Table(number, "", (), None, self.club)) == result

    async def withdraw(self, member):
        asked = await self.command("withdraw", member)
        assert "You have left" in private(await member.click(asked.response, label="Confirm"))

    def posts(self, text):
        return [message for message in self.club.public() if text in message.content]

    async def export(self):
        table, *games = internals.uploads_of(self.club.env, (await self.command("export")).response)
        rows = list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
        assert sum(len(read_games(file)) for file in games) == sum(bool(row["match"]) for row in rows)
        return rows


async def test_a_result_leads_to_the_players_place_in_the_tournament(club):
    cup = Cup(club, 4)
    await cup.open("knockout")
    await cup.command("start")
    (number, _, loser), _ = cup.running()
    await cup.resign(number, loser)
    result = next(
        post for thread in club.channel.threads for post in club.public(thread) if "resigned" in post.content
    )
    assert labels(result)[:2] == ["My place", "Rematch"]
    assert "You went out in round 1." in private(await loser.click(result, label="My place"))


async def test_a_swiss_of_thirteen(club):
    cup = Cup(club, 13)
    await cup.open("swiss", rounds=3, clock="10m", rated=True)
    assert "13 players" in cup.card.content
    assert "Tie-breaks: all your opponents' scores added up, then" in cup.card.content
    assert "for referees" in private(await cup.command("start", club.ann))
    mark = club.mark()
    await cup.command("start")
    assert sorted(club.pings(mark)) == sorted(cup.members)
    assert len(club.channel.threads) == 6

    (missed, absent, present), *others = cup.running()
    own = private(await present.click(cup.posts("A win scores 1")[0], label="My place and match"))
    assert f"match #{missed}" in own
    _, mover, _ = others[0]
    waited_for = await mover.click(cup.posts("A win scores 1")[0], label="My place and match")
    assert "It is your move" in private(waited_for)
    assert "a1-a2" in labels(waited_for.followups[-1])
    for number, _, black in others:
        await cup.resign(number, black)
    await club.restart()
    await club.env.advance_time(3 * MINUTE + 10)
    assert len(cup.posts("round 2 of 3 has begun")) == 1
    (notice,) = cup.posts("I have stopped pairing you")
    assert [member.id for member in notice.mentions] == [absent.id]
    assert all(absent not in players for players in cup.running())
    assert "from the next round" in private(await absent.click(notice, label="Join"))
    assert club.stored.exported("ratings") == []

    paired = cup.running()
    await cup.rule(others[0][0], "draw")
    assert cup.running() == paired
    assert "**½**" in cup.posts("A win scores 1")[0].content
    leaver = next(white for _, white, black in paired if absent not in (white, black))
    await cup.withdraw(leaver)
    while running := cup.running():
        assert leaver not in running[0]
        await cup.resign(running[0][0], running[0][2])

    winner_id = next(entrant.user_id for entrant in cup.entrants() if entrant.has_title)
    standings, corrected, end = cup.posts("A win scores 1")
    assert "A referee has corrected a result." in corrected.content
    assert "**½**" in corrected.content
    assert "finished" in standings.content
    assert cup.members[winner_id].name in end.content.split("\n")[0]
    assert (
        "**1 title**: Spring Cup"
        in (await cup.members[winner_id].slash(club.channel, "stats")).response.content
    )
    rows = await cup.export()
    assert [sum(row["round"] == str(number) for row in rows) for number in (1, 2, 3)] == [7, 6, 6]
    assert [(row["black"], row["result"]) for row in rows if not row["match"]] == [("", "")]
    assert [row["result"] for row in rows if row["note"] == "no-show"] == ["0-1"]


async def test_a_slow_round_robin_that_starts_by_itself(club):
    cup = Cup(club, 5)
    await cup.open("round-robin", starts="in 2 hours", clock="1d")
    assert "It starts on <t:" in cup.card.content
    assert "Spring Cup" in private(await club.ann.slash(club.channel, "lobby"))
    await club.restart()
    await club.env.advance_time(121 * MINUTE)
    assert [labels(each) for each in cup.posts("rounds 1 to 5 of 5 have begun")] == [[]]
    assert len(cup.running()) == 10

    await cup.withdraw(club.dan)
    for number, white, black in cup.running():
        if club.ann in (white, black):
            await cup.resign(number, black if white is club.ann else white)
    await club.env.advance_time(DAY + MINUTE)
    (end,) = cup.posts("🏆 **Ann** has won")
    assert "**1.** Ann · score **3**" in end.content
    rows = await cup.export()
    assert sum(row["note"] == "no-show" for row in rows) == 3

    for row in rows:
        if row["match"] and "Ann" in (row["white"], row["black"]):
            await cup.rule(int(row["match"]), "void")
    assert cup.posts("A referee has corrected a result.")
    assert "title" not in (await club.ann.slash(club.channel, "stats")).response.content


async def test_a_knockout_in_one_channel_as_in_the_demo(club):
    await club.change_settings(threads=False)
    cup = Cup(club, 4)
    await cup.open("knockout", clock="10m")
    await cup.command("start")
    (drawn, white, black), (_, _, finalist) = cup.running()
    await cup.rule(drawn, "draw")
    assert cup.running()[-1][1:] == (black, white)
    await cup.withdraw(white)
    await club.restart()
    await club.env.advance_time(3 * MINUTE + 10)
    ((final, first, second),) = cup.running()
    assert {first, second} == {black, finalist}
    await cup.resign(final, second)
    (end,) = cup.posts(f"🏆 **{first.name}** has won")
    assert "1½–½" in end.content
    await cup.rule(final, "black")
    assert "corrected" in cup.posts(f"🏆 **{second.name}** has won")[0].content


async def test_only_a_tournaments_own_boards_name_it(club):
    cup = Cup(club, 3)
    await cup.open("knockout")
    await cup.command("start")
    assert "-# Spring Cup · " in club.newest().board.content
    assert "Spring Cup" not in (await club.start()).board.content


async def test_two_no_shows_withdraw_a_player_until_one_is_corrected(club):
    cup = Cup(club, 3)
    await cup.open("round-robin", "foxhounds", clock="1d")
    await cup.command("start")
    missed = [number for number, white, _ in cup.running() if white is club.cat]
    for number, _, black in cup.running():
        if number not in missed:
            await cup.resign(number, black)
    await club.env.advance_time(DAY + MINUTE)
    assert [entrant.user_id for entrant in cup.entrants() if entrant.departure == "no-shows"] == [club.cat.id]
    (notice,) = cup.posts("you are withdrawn from **Spring Cup**")
    assert [member.id for member in notice.mentions] == [club.cat.id]
    await cup.rule(missed[0], "draw")
    assert [entrant.user_id for entrant in cup.entrants() if entrant.departure == "no-shows"] == []


async def test_commands_ask_which_tournament_and_controls_check_the_referee(club):
    cup = Cup(club, 3)
    assert "can't read that as a time" in private(
        await cup.command("create", name="A", game="loa", format="swiss", starts="soon")
    )
    await cup.open("swiss", rounds=9)
    await cup.command("create", name="@everyone **B**", game="loa", format="swiss")
    assert cup.posts("@\u200beveryone \\*\\*B")
    asked = (await choose(cup.referee, (await cup.command("cancel")).response, "#2")).response
    for control in (id_of(asked, "Confirm"), "tstart:1", f"twithdraw:1:{club.bob.id}:1"):
        assert "for referees" in private(await club.press(club.ann, control))
    await cup.referee.click(asked, label="Confirm")
    assert cup.posts(f"{cup.referee.mention} **cancelled** the tournament @\u200beveryone \\*\\*B")
    assert "no such tournament" in private(await club.press(club.ann, "tjoin:77"))
    await cup.command("start", tournament="spring")
    assert cup.posts("too small for 9 rounds, so there are 3 rounds")


async def test_a_referees_withdrawal_and_cancellation_are_told_and_logged(club):
    cup = Cup(club, 4)
    await cup.open("swiss")
    await cup.referee.click(cup.card, label="Join")
    mark = club.mark()
    await cup.command("withdraw", None, member=club.dan)
    assert club.pings(mark) == [club.dan.id]
    mark = club.mark()
    await cup.referee.click((await cup.command("cancel")).response, label="Confirm")
    assert sorted(club.pings(mark)) == [club.ann.id, club.bob.id, club.cat.id]
    log = private(await cup.referee.slash(club.channel, "referee log"))
    assert f"{cup.referee.mention} **withdrew** {club.dan.mention} from the tournament Spring Cup." in log
    assert f"{cup.referee.mention} **cancelled** the tournament Spring Cup." in log
    assert log.count("The referee plays in it") == 2


async def test_a_win_on_the_tie_break_is_called_that(club):
    cup = Cup(club, 4)
    await cup.open("round-robin")
    await cup.command("start")
    # Ann and Bob both score 2, and Ann's wins are over the stronger pair.
    wins = {("Ann", "Bob"), ("Ann", "Cat"), ("Dan", "Ann"), ("Bob", "Cat"), ("Bob", "Dan"), ("Cat", "Dan")}
    for number, white, black in cup.running():
        await cup.move(number)
        await cup.rule(number, "white" if (white.name, black.name) in wins else "black")
    assert cup.posts("**Ann** has won **Spring Cup**! The tie-break decided it.")


@pytest.mark.parametrize("has_moved", [False, True])
async def test_confirm_says_whether_the_next_round_is_paired_again(club, has_moved):
    cup = Cup(club, 3)
    await cup.open("knockout")
    await cup.command("start")
    ((semi, white, black),) = cup.running()
    await cup.resign(semi, black)
    if has_moved:
        await cup.move(cup.running()[0][0])
    asked = await cup.referee.slash(
        club.channel, "referee result", match=str(semi), result="black", reason="A test"
    )
    words = "The next round stands" if has_moved else "it is paired again"
    assert words in private(asked)
    assert words in private(await cup.referee.click(asked.response, label="Confirm"))
    assert (white if has_moved else black) in cup.running()[0]
    (table,) = cup.posts("A referee has corrected a result.")
    assert ("corrected after the next round was paired" in table.content) is has_moved


async def test_with_nobody_moving_a_knockout_has_no_champion(club):
    cup = Cup(club, 3)
    await cup.open("knockout", clock="10m+10s")
    assert "A first move is due within 3 minutes." in cup.card.content
    await cup.command("start")
    await club.env.advance_time(7 * MINUTE)
    assert cup.posts("has ended without a winner. To win a title, a player needs a match")


async def test_the_lobby_names_the_one_tournament_to_join(club):
    await Cup(club, 0).command("create", name="*Cup* of the longest winter", game="loa", format="swiss")
    lobby = (await club.ann.slash(club.channel, "lobby")).response
    assert "You have joined" in private(await club.ann.click(lobby, label="Join *Cup* of the longes…"))


async def test_a_referee_starts_a_tournament_from_its_card_after_a_question(club):
    cup = Cup(club, 4)
    await cup.open("knockout")
    assert "referee" in private(await club.ann.click(cup.card, label="Start"))
    asked = await cup.referee.click(cup.card, label="Start")
    assert (private(asked), cup.running()) == ("Start **Spring Cup** now?", [])
    await cup.referee.click(asked.response, label="Confirm")
    assert len(cup.running()) == 2
    assert "Start" not in labels(cup.card)
