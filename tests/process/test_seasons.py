"""A season and a league from `create` to the champion, under Discord's limits.

The results are kept here as they are played, and the points are worked out again from those alone.
"""

import asyncio
import random
import re
from fractions import Fraction

import pytest

from tests.standin.world import new_id, user_payload

WEEK = 7 * 24 * 3600
WORTH = [10, 7, 5, 4, 3, 2, *[1] * 6]
_SEASON_ROW = re.compile(r"^\*\*\d+\.\*\* (\w+)(?: 🏆)? · \*\*([\d.]+)\*\*", re.MULTILINE)


class Club:
    def __init__(self, stage, size):
        self.stage, self.discord, self.time = stage, stage.discord, stage.time
        self.channel, self.referee = self.discord.add_channel(), new_id()
        self.discord.managers.add(self.referee)
        self.members = list(range(10**17 + 1, 10**17 + 1 + size))
        self.chance = random.Random(size)

    def posts(self, words):
        return [each for each in self.discord.shown_in(self.channel) if words in each.text]

    async def command(self, name, /, **options):
        return (await self.discord.command(self.referee, self.channel, name, **options).answer()).replies[0]

    async def tap(self, user_id, message, verb):
        return (await self.discord.click(user_id, message, message.controls(verb)[0]).answer()).replies[0]

    async def join(self, card):
        await asyncio.gather(*(self.tap(each, card, "tjoin") for each in self.members))

    def unplayed(self):
        return [shown[-1] for shown in self.stage.boards.of_match.values() if shown and shown[-1].step == 0]

    async def play(self, count):
        """Wait for this many new boards. Return each match's White, Black and score for White, by number."""
        await self.time.until(lambda: len(self.unplayed()) >= count, 600)
        boards = self.unplayed()
        assert len(boards) == count
        return dict(await asyncio.gather(*(self._play(each, self.chance.randrange(2)) for each in boards)))

    async def _play(self, board, score):
        white, thread = board.mover, board.message.channel
        await self.discord.command(white, thread, "julgonu move", move="a1-a2").answer()
        black = (await self.stage.boards.reach(board.match_id, 1)).mover
        loser = black if score else white
        await self.tap(
            loser, (await self.discord.command(loser, thread, "match resign").answer()).replies[0], "resign"
        )
        return board.match_id, (white, black, score)

    async def make_a_draw(self, results):
        number = min(results)
        asked = await self.command("referee result", match=str(number), result="draw", reason="A test")
        await self.discord.click(self.referee, asked, asked.controls()[0]).answer()
        results[number] = (*results[number][:2], Fraction(1, 2))
        await self.time.until(lambda: self.posts("A referee has corrected a result."), 60)

    async def crash(self):
        self.stage.bot.kill()
        await self.stage.start()

    async def end_season(self, expected):
        asked = await self.tap(self.referee, await self.command("tournament season"), "tseasonend")
        await self.tap(self.referee, asked, "tseasonend")
        (news,) = await self.time.until(lambda: self.posts("champion"), 60)
        shown = {name: float(points) for name, points in _SEASON_ROW.findall(news.text)}
        assert shown == pytest.approx({name_of(each): float(expected[each]) for each in expected}, abs=0.005)
        best = {name_of(each) for each in expected if expected[each] == max(expected.values())}
        assert set(re.findall(r"member\d+", news.text.split("\n")[0])) == best
        assert not any("Traceback" in process.log for process in self.stage.processes)


def name_of(user_id):
    return user_payload(user_id)["username"]


def games_of(player, results):
    """List a player's opponents, each with the player's score against them."""
    as_white = [(black, score) for white, black, score in results if white == player]
    return as_white + [(white, 1 - score) for white, black, score in results if black == player]


def scores_from(results):
    players = {player for result in results for player in result[:2]}
    return {player: sum(score for _, score in games_of(player, results)) for player in players}


def season_points(results, *, is_swiss):
    scores, merits = scores_from(results), {}
    for player, own in scores.items():
        games = games_of(player, results)
        buchholz = sum(scores[opponent] for opponent, _ in games) if is_swiss else 0
        merits[player] = own, buchholz, sum(scores[opponent] * score for opponent, score in games)
    ranked = sorted(merits.values(), reverse=True)
    shares = {
        player: [WORTH[n] for n, each in enumerate(ranked) if each == merits[player]] for player in merits
    }
    return {player: Fraction(sum(share), len(share)) for player, share in shares.items()}


async def test_a_season_of_four_weekly_swisses(timed):
    await timed.start()
    club, weeks = Club(timed, 8), []
    terms = {"game": "julgonu", "format": "swiss", "rounds": 2, "clock": "1h", "repeat": "weekly"}
    card = await club.command(
        "tournament create", name="Friday", season="Spring", starts="in 7 days", **terms
    )
    for week in range(1, 5):
        if week == 3:
            club.members.pop()
        await club.join(card)
        if week == 3:
            club.discord.departed.add(club.members.pop())
        await club.time.leap(WEEK)
        results = await club.play(len(club.members) // 2)
        if week == 2:
            await club.crash()
        weeks.append(results | await club.play(len(club.members) // 2))
        await club.time.until(lambda: len(club.posts("Season **Spring** after")) == len(weeks), 60)
        await club.time.advance(10)
        card = club.discord.shown_in(club.channel)[-1]
        assert "It starts on" in card.text
    assert len(club.posts("after leaving the server")) == 1
    await club.make_a_draw(weeks[0])

    earned = [season_points(results.values(), is_swiss=True) for results in weeks]
    await club.end_season({player: sum(each.get(player, 0) for each in earned) for player in earned[0]})


async def test_a_paced_league_of_twelve(timed):
    await timed.start()
    club, results = Club(timed, 12), {}
    terms = {"game": "julgonu", "format": "round-robin", "pace": "weekly", "season": "Spring"}
    await club.join(await club.command("tournament create", name="League", **terms))
    await club.command("tournament start")
    leaver = club.members.pop()
    for week in range(1, 12):
        if week > 1:
            await club.time.leap(WEEK)
        results |= await club.play(6 if week <= 3 else 5)
        assert len(club.posts("has begun")) <= week
        if week == 3:
            club.discord.departed.add(leaver)
        elif week == 5:
            await club.crash()
        elif week == 7:
            counted = {number: each for number, each in results.items() if leaver not in each}
            await club.make_a_draw(counted)
            results |= counted
    (result,) = await club.time.until(lambda: club.posts("Season **Spring** after"), 60)
    assert len(club.posts("has begun")) == 11
    assert len(club.posts("after leaving the server")) == 1
    # The card, the standings, the rounds, the leaver, the referee's act with its table, and the result.
    assert len(club.discord.shown_in(club.channel)) == 17

    # Nobody scores against someone who left so early.
    counted = [each for each in results.values() if leaver not in each]
    for player, score in scores_from(counted).items():
        written = f"{int(score) or ''}{'½' if score % 1 else ''}" or "0"
        assert f"with a score of {written}." in (await club.tap(player, result, "tstandings")).text
    await club.end_season(season_points(counted, is_swiss=False) | {leaver: 1})
