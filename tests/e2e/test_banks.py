"""Time banks and more time, as members see them."""

import pytest

from bot.rules.gamefile import read_game
from tests.e2e.test_tournaments import Cup
from tests.support.club import DAY, HOUR, MINUTE, id_of, labels, private


def seconds_left(club, table):
    """By the deadline on the newest board."""
    due = int(table.board.content.split("Due <t:")[1].split(":")[0])
    return due - int(club.env.now().timestamp())


async def test_a_bank_is_shown_spent_lost_on_and_exported(club):
    table = await club.start(clock="10m+10s", rated=True)
    assert "10 minutes each + 10 seconds a turn" in club.public()[0].content
    assert "**White 10:00** · Black 10:00" in table.board.content
    await club.env.advance_time(3 * MINUTE)
    await table.play("a1-a2")
    await club.restart(down_for=HOUR)
    await club.env.advance_time(MINUTE)
    await table.play("a4-a3")
    assert "**White 7:10** · Black 9:10" in table.board.content
    await club.env.advance_time(7 * MINUTE + 9)
    assert club.result(table) is None
    await club.env.advance_time(5)
    assert "White ran out of time" in table.board.content
    (file,) = (await table.command(club.ann, "export")).response.attachments
    record = read_game(await file.read())
    assert (record.clock, record.notes) == ("10m+10s", ())
    assert [time.total_seconds() for time in record.time_left] == [0, 550]


async def test_four_seats_have_a_slow_bank_each_which_never_passes_seven_days(club):
    table = await club.start("loa", variant="four-player", clock="7d+1d")
    for hours in (2, 30):
        await club.env.advance_time(hours * HOUR)
        await table.play(str(club.game(table).legal_moves()[0]))
    (line,) = (line for line in table.board.content.splitlines() if line.startswith("⏱"))
    assert [bank.count("7d") for bank in line.split("·")] == [1, 0, 1, 1]
    assert "6d 18h" in line


async def test_the_opponent_can_give_more_time_up_to_a_limit(club):
    table = await club.start(clock="10m+10s", rated=True)
    white, black = table.players
    assert "only to an opponent" in private(await table.command(white, "time"))
    assert "aren't playing" in private(await table.command(club.cat, "time"))
    await table.command(black, "time")
    assert "**White 15:00**" in table.board.content
    assert "Bob gave Ann 5 minutes more for this turn." in table.board.content
    await table.command(black, "time")
    assert "as much time as this clock can hold" in private(await table.command(black, "time"))
    await table.play("a1-a2")
    assert "White 20:10 · **Black 10:00**" in table.board.content
    assert not [label for label in labels(table.board) if "time" in label]


async def test_a_tap_out_of_turn_offers_more_time_and_says_how_much(club):
    table = await club.start(clock="10m+10s")
    assert ":f>" not in table.board.content
    waiting = await club.bob.click(table.board, label="a1-a2")
    assert "It isn't your turn" in private(waiting)
    await club.env.advance_time(33)
    for _ in range(3):
        await club.press(club.bob, id_of(waiting.response, "Give 5 minutes more"))
    assert "Bob gave Ann 10 minutes 33 seconds more" in table.board.content


async def test_a_reminder_lets_the_opponent_give_more_time(club):
    table = await club.start(clock="1h")
    await club.env.advance_time(50 * MINUTE)
    reminder = club.public(table.home)[-1]
    assert "only to an opponent" in private(await club.ann.click(reminder, label="Give 1 hour more"))
    await club.bob.click(reminder, label="Give 1 hour more")
    assert seconds_left(club, table) == 70 * MINUTE
    assert "Nobody is out of time" in private(await club.press(club.bob, f"moretime:{table.number}:0"))


async def test_an_empty_bank_gets_more_time_from_now(club):
    table = await club.start(clock="10m+10s")
    await table.play("a1-a2", "a4-a3")
    await club.env.advance_time(DAY)
    await club.bob.click(club.public(table.home)[-1], label="Give 5 minutes more")
    assert seconds_left(club, table) == 5 * MINUTE


async def test_a_tournament_has_a_bank_and_only_a_referee_gives_time(club):
    cup = Cup(club, 3)
    await cup.open("knockout")
    for words in ("7 days each + 1 day a turn", "up to about 9 weeks", "Clocks don't pause for vacations"):
        assert words in cup.card.content
    await cup.command("start")
    table = club.newest()
    assert "only a referee" in private(await table.command(table.players[1], "time"))
    await cup.referee.slash(club.channel, "referee time", match=str(table.number), reason="Ill")
    assert seconds_left(club, table) == 3 * DAY, "two days for a first move, and one more"


@pytest.mark.parametrize(("default", "words"), [("2m", "28 minutes"), ("30m+30s", "84 minutes")])
async def test_a_tournaments_default_bank_keeps_to_the_servers_pace(club, default, words):
    cup = Cup(club, 0)
    await club.press(cup.referee, f"set:clock:{default}")
    await cup.open("knockout")
    assert f"A round takes up to about {words}, at 25 turns each." in cup.card.content
    refusal = await cup.command("create", name="Cup", game="loa", format="swiss", vacations=True)
    assert "only clocks of a day or more" in private(refusal)
