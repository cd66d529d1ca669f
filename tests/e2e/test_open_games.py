"""What `/games` and `/history` say about challenges, offers, partners and the computer."""

from simcord import UserHandle

from bot.matches.clocks.turn_clock import Lateness
from tests.support.club import choose, labels, options, private


async def games(club, member, **filters):
    return (await member.slash(club.channel, "games", **filters)).response


async def test_a_challenge_is_listed_for_both_members_and_filtered_by_game(club):
    card = (await club.ann.slash(club.channel, "loa challenge", opponent=club.bob)).response
    await club.ann.slash(club.channel, "julgonu challenge")
    assert f"/{club.channel.id}/{card.id}) from {club.ann.mention}" in (await games(club, club.bob)).content
    assert "None just now" in (await games(club, club.bob, game="julgonu")).content
    assert "None just now" in (await games(club, club.cat, player=club.bob)).content
    assert options(await games(club, club.ann)) == ["Lines of Action vs Bob", "Jul-Gonu vs anyone"]
    own = await games(club, club.ann, game="loa")
    assert options(own) == ["Lines of Action vs Bob"]
    await choose(club.ann, own, "Lines")
    assert "None just now" in (await games(club, club.bob)).content


async def test_a_match_with_an_offer_to_answer_comes_before_those_that_need_nothing(club):
    await club.start(clock="1h")
    table = await club.start()
    await table.command(club.ann, "draw")
    listed = (await games(club, club.bob)).content
    assert listed.index("[#2") < listed.index("**draw offered**") < listed.index("[#1")
    assert "· draw offered" in (await games(club, club.ann)).content


async def test_a_partners_turn_is_not_called_theirs(club):
    await club.start("loa", variant="four-player")
    listed = await games(club, club.cat)
    assert "Partner's move" in listed.content
    assert "your partner's move" in options(listed)[0]
    assert "Their move" in (await games(club, club.dan)).content


async def test_a_full_page_of_long_names_and_offers_is_not_cut(club):
    club.ann, club.bob, club.cat, club.dan = (club.join(f"m{n}", nick="*" * 31 + str(n)) for n in range(4))
    await club.ann.slash(club.channel, "loa challenge")
    club.sql("INSERT INTO sqlite_sequence VALUES ('matches', 1000000)")
    for _ in range(9):
        table = await club.start("loa", variant="four-player")
        await table.command(club.bob, "draw")
        club.forge(table, turn=club.match(table).turn._replace(lateness=Lateness("overdue")))
    listed = (await games(club, club.ann)).content
    assert listed.count("**draw offered**") == 8
    assert listed.endswith("Also 1 challenge of yours, waiting.")


async def test_history_marks_rated_matches(club):
    await club.win(club.ann, club.bob)
    await club.win(club.ann, club.bob, "loa", rated=True)
    listed = private(await club.ann.slash(club.channel, "history"))
    assert "Lines of Action · rated" in listed
    assert listed.count("rated") == 1


async def test_the_bot_as_an_opponent_finds_the_matches_against_the_computer(club):
    await club.win(club.ann, club.bob)
    for member in (club.bob, *[club.ann] * 9):
        await (await club.against_computer(member=member)).command(member, "abort")
    bot = UserHandle(club.env, club.env.backend.bot_user)
    page = (await club.ann.slash(club.channel, "history", opponent=bot)).response
    assert f"{club.ann.mention} against the computer" in page.content
    await club.ann.click(page, label="Older")
    assert (options(page), labels(page)) == (["#3 Ann vs Computer"], ["Newer"])
    page = (await club.ann.slash(club.channel, "history", player=bot, opponent=club.bob)).response
    assert options(page) == ["#2 Bob vs Computer"]
