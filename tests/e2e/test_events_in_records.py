"""A tournament's matches in the history and in the referees' export."""

import csv
import io

from bot.rules.gamefile import read_games
from tests.e2e.test_tournaments import Cup


async def test_the_export_has_the_event_the_times_and_referees_results(club):
    table = await club.start()
    for seconds, move in ((7, "a1-a2"), (90, "d4-d3")):
        await club.env.advance_time(seconds)
        await table.play(move)
    cup = Cup(club, 4)
    await cup.open("knockout")
    await cup.command("start")
    for number, result in ((1, "draw"), (2, "black"), (3, "void")):
        await cup.rule(number, result)
    files = (await cup.referee.slash(club.channel, "referee export")).response.attachments
    results, games = [await file.read() for file in files]
    rows = {row["match"]: row for row in csv.DictReader(io.StringIO(results.decode("utf-8-sig")))}
    assert [(rows[n]["event"], rows[n]["season"]) for n in "12"] == [("", ""), ("Spring Cup", "")]
    first, second = map(float, rows["1"]["move_seconds"].split())
    assert 7 <= first < 90 <= second
    assert sorted(record.result for record in read_games(games)) == ["*", "0-1", "1/2-1/2"]
