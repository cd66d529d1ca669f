"""A tournament in the history, in the referees' export, and as a picture."""

import csv
import io
import re
from dataclasses import replace

from bot.rules.gamefile import read_games
from tests.e2e.test_tournaments import Cup
from tests.e2e.test_who_sees import Staff
from tests.support.club import labels, private


async def test_the_export_has_the_event_the_times_and_referees_results(club):
    table = await club.start()
    for seconds, move in ((7, "a1-a2"), (90, "d4-d3")):
        await club.env.advance_time(seconds)
        await table.play(move)
    cup = Cup(club, 4)
    await cup.open("knockout", season="=Autumn")
    await cup.command("start")
    for number, result in ((1, "draw"), (2, "black"), (3, "void")):
        await cup.rule(number, result)
    files = (await cup.referee.slash(club.channel, "referee export")).response.attachments
    results, games = [await file.read() for file in files]
    rows = {row["match"]: row for row in csv.DictReader(io.StringIO(results.decode("utf-8-sig")))}
    assert [(rows[n]["event"], rows[n]["season"]) for n in "12"] == [("", ""), ("Spring Cup", "'=Autumn")]
    first, second = map(float, rows["1"]["move_seconds"].split())
    assert 7 <= first < 90 <= second
    assert sorted(record.result for record in read_games(games)) == ["*", "0-1", "1/2-1/2"]


def numbers(message):
    return [int(number) for number in re.findall(r"^`#(\d+)`", message.content, re.MULTILINE)]


async def test_the_history_names_an_event_and_pages_through_it(club):
    cup = Cup(club, 5)
    await cup.open("round-robin")
    await cup.command("start")
    while running := cup.running():
        await cup.resign(running[0][0], running[0][2])
    await club.win(club.ann, club.bob)
    everything = (await club.cat.slash(club.channel, "history")).response
    assert (numbers(everything)[0], everything.content.count("Spring Cup")) == (11, 7)

    (suggested,) = await club.cat.autocomplete(club.channel, "history", "event", "spr")
    page = (await club.cat.slash(club.channel, "history", event=suggested["value"])).response
    first = numbers(page)
    await club.cat.click(page, label="Older")
    assert (first + numbers(page), labels(page)) == (list(range(10, 0, -1)), ["Newer"])
    for options, count in (({"player": club.ann}, 4), ({"opponent": club.ann}, 1), ({"game": "loa"}, 0)):
        found = await club.bob.slash(club.channel, "history", event="spring cup", **options)
        assert len(numbers(found.response)) == count


async def test_an_event_in_a_private_channel_is_not_found_by_others(club):
    staff, cup = Staff(club), Cup(club, 3)
    cup.referee = club.join("Max", roles=[staff.managers, staff.role])
    await cup.open("knockout", channel=staff.channel)
    await cup.referee.slash(staff.channel, "tournament start")
    ((number, _, black),) = cup.running()
    await cup.resign(number, black, staff.channel)
    assert numbers((await club.ann.slash(club.channel, "history", event="#1")).response) == [number]
    assert await club.dan.autocomplete(club.channel, "history", "event", "") == []
    for typed in ("#1", "Spring Cup"):
        refusal = private(await club.dan.slash(club.channel, "history", event=typed))
        assert re.match("There is no such tournament|No tournament of that name", refusal)


async def test_standings_are_drawn_and_stay_in_words_for_text_boards(club):
    cup = Cup(club, 4)
    await cup.open("round-robin")
    await cup.command("start")
    shared = next(message for message in club.public() if message.attachments and "**1.**" in message.content)
    before = await shared.attachments[0].read()
    number, white, black = cup.running()[0]
    await cup.resign(number, black)
    await club.env.advance_time(60)
    shared = next(message for message in club.public() if message.id == shared.id)
    assert await shared.attachments[0].read() != before
    assert f"{white.name}: beat {black.name}" in shared.attachments[0].description
    assert "beat " + black.name not in shared.content

    await club.env.bot.services.people.change_preferences(
        club.dan.id, lambda old: replace(old, text_board=True)
    )
    drawn, in_words = [(await cup.command("standings", member)).response for member in (club.ann, club.dan)]
    assert (len(drawn.attachments), len(in_words.attachments)) == (1, 0)
    assert f"beat {black.name}" in in_words.content


async def test_the_history_offers_an_event_that_was_called_off_after_it_began(club):
    cup = Cup(club, 3)
    await cup.open("knockout")
    await cup.command("start")
    await cup.rule(1, "white")
    club.sql("UPDATE tournaments SET status = 'stranded'")
    assert numbers((await club.cat.slash(club.channel, "history", event="Spring Cup")).response) == [1]
