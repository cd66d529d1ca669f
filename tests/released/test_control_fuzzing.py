"""Every released control answers, whatever its arguments, and never fails."""

import inspect
import random

import pytest

from tests.released.conftest import ids
from tests.support import internals

UNKNOWN = "I don't know that control"
ODD = ["", "0", "1", "2", "-1", "9" * 18, "9" * 30, "m1", "i1", "m" + "9" * 15, "a1", "a1a9", "h8h8"]
ODD += ["loa", "standard", "theme", "clock", "٣", "\x00", "💥"]
# The first value of each kind is one that the bot could have offered.
VALUES = {
    "id": ["1", "2", "0", "3", "9" * 18],
    "number": ["0", "1", "2", "7", "9" * 18],
    "level": ["1", "5", "0", "6"],
    "flag": ["0", "1", "2"],
    "user": ["{user}", "0", "1", "9" * 18],
    "squares": ["a1", "", "a1a2", "a1a9", "h8h8", "💥"],
    "move": ["a1-a2", "a4-a3", "", "pass", "@a1", "a1:a2", "\x00"],
    "game": ["loa", "julgonu", "", "chess"],
    "variant": ["standard", "parachute", "", "٣"],
    "source": ["m2", "m1", "i1", "m", "m" + "9" * 15, "x1"],
    "button": ["open", "next", "jump", ""],
    "preference": ["text_board", "theme", "takes_challenges", "user_id"],
    "setting": ["threads", "clock", "channels"],
    "value": ["1", "0", "slate", "2m", ""],
    "rules": ["house", "tournament", "", "٣"],
    "line": ["{line}", "{line}", "0", "9" * 18],
    "checksum": ["{checksum}", "{checksum}", "1"],
    "day": ["739617", "1", "0", "9" * 18],
    "position": ["b3/1w1b/w3/1b2 b", "", "8/8 w", "💥"],
    "exercise": ["move", "capture", "", "gone"],
    "moves": ["", "b1-b2", "a1-h8", "\x00"],
    "region": ["America", "", "Mars"],
    "zone": ["Asia/Seoul", "UTC", "", "Mars/Olympus"],
    "language": ["en", "auto", "", "xx"],
}
ARGUMENTS = {
    "accept": "id",
    "decline": "id",
    "withdraw": "id",
    "rematch": "id",
    "pick": "id number squares",
    "typed": "id number move",
    "play": "id number move",
    "board": "id",
    "draw": "id number",
    "takeback": "id number",
    "answer": "id number flag",
    "claim": "id number",
    "moretime": "id number",
    "hint": "id number",
    "review": "id",
    "cancel": "",
    "rules": "game number",
    "computer": "game level",
    "games": "user number game",
    "history": "user user id flag game",
    "summary": "id",
    "replay": "source number button",
    "gif": "source",
    "export": "id",
    "importas": "id game",
    "leaders": "game variant number",
    "prefer": "preference value",
    "block": "",
    "unblockall": "",
    "settings": "",
    "set": "setting value",
    "channels": "",
    "allchannels": "",
    "givetime": "id number",
    "closedamaged": "id",
    "otherlevel": "id level",
    "suitedlevel": "game variant rules",
    "retrymatch": "id",
    "retrymove": "source number",
    "reviewimport": "id",
    "overview": "source",
    "turningpoint": "source number",
    "nextmistake": "source number",
    "punishment": "source number number button",
    "explore": "source number",
    "linestep": "line number button",
    "linepick": "line checksum number squares",
    "linerestore": "line",
    "lineview": "line checksum number",
    "lineplay": "line checksum number",
    "lineexport": "line",
    "linepresent": "line",
    "lineplan": "line checksum number",
    "lineplans": "line number number",
    "linedrop": "line number id",
    "puzzle": "game number",
    "dailypuzzle": "day",
    "todayspuzzle": "",
    "sharedpuzzle": "game position",
    "puzzlepick": "id number squares",
    "puzzleplay": "id number move",
    "puzzlehint": "id number",
    "puzzlereveal": "id number",
    "puzzleline": "id number",
    "puzzleskip": "id number",
    "puzzlesettings": "",
    "puzzlechannel": "",
    "puzzlehour": "number",
    "puzzlegame": "game",
    "puzzleoff": "",
    "learn": "game",
    "exercise": "game exercise",
    "learnpick": "game exercise moves squares",
    "learnhint": "game exercise moves",
    "learnwhynot": "game exercise move",
    "learnmatch": "game",
    "learnagain": "game flag",
    "shareposition": "source number",
    "sharegif": "source",
    "sharemoment": "source number",
    "shareline": "line checksum number",
    "sharepuzzle": "id",
    "openshare": "id",
    "starthere": "",
    "livematch": "id",
    "livegame": "source number",
    "liveline": "line number",
    "livepuzzle": "id",
    "livelearn": "game exercise moves",
    "livegames": "",
    "lobby": "",
    "postchallenge": "game",
    "choosegame": "user flag",
    "challengemember": "user flag game",
    "eventhistory": "id user user id flag game",
    "tjoin": "id",
    "tstandings": "id",
    "tpage": "id number",
    "texport": "id",
    "twithdraw": "id user flag",
    "tstart": "id",
    "tstartask": "id",
    "tcancel": "id flag",
    "tseason": "id number",
    "tseasonexport": "id",
    "tseasonend": "id flag",
    "referee-confirm": "id",
    "referee-log": "number",
    "referee-export": "id",
    "lobbysettings": "",
    "resultschannel": "",
    "challengerole": "",
    "clubsettings": "",
    "refereerole": "",
    "zoneregion": "region number",
    "zone": "zone",
    "mylanguage": "language",
    "serverlanguage": "language",
    # These come last, so that the others find an open match.
    "abort": "id flag",
    "resign": "id flag",
    "erase": "user",
}


async def make_presser(club):
    """Starts match 1 and finishes match 2. Returns a function that presses an id and gives the answer."""
    table = await club.start()
    await club.win(club.cat, club.dan)
    seen = internals.snapshot(club.env, table.board)

    async def press(member, custom_id):
        click = internals.prepare_click(club.env, member, seen, custom_id[:100] or "x")
        (result,) = await internals.deliver(club.env, click)
        assert result.acknowledged, custom_id
        return " ".join(each.content for each in (result.response, *result.followups) if each)

    return press


async def test_every_control_of_the_bot_is_listed(club):
    cogs = club.env.bot.cogs.values()
    methods = (method for cog in cogs for _, method in inspect.getmembers(type(cog), inspect.isfunction))
    handled = {method.control.name for method in methods if hasattr(method, "control")}
    assert handled | {"cancel"} == set(ARGUMENTS)


@pytest.mark.live_board
async def test_well_typed_arguments_reach_every_handler_and_none_fails(club, manager):
    press, chance = await make_presser(club), random.Random(0)
    await manager.slash(club.channel, "tournament create", name="Cup", game="loa", format="swiss", season="S")
    members, lines = [club.ann, club.bob, club.cat, manager], {}
    for member in members:
        board = (await club.press(member, "explore:m1:0")).response
        _, line, checksum, *_ = next(each for each in ids(board) if each.startswith("linepick:")).split(":")
        lines[member.id] = {"line": line, "checksum": checksum}
    reached = set()
    for verb, kinds in ARGUMENTS.items():
        choices = [VALUES[kind] for kind in kinds.split()]
        tries = [[values[0] for values in choices]]
        tries += [[chance.choice(values) for values in choices] for _ in range(2 + 2 * len(choices))]
        for arguments in tries:
            member = chance.choice(members)
            custom_id = ":".join([verb, *arguments]).format(user=member.id, **lines[member.id])
            if UNKNOWN not in await press(member, custom_id):
                reached.add(verb)
    assert reached == set(ARGUMENTS)
    assert UNKNOWN in await press(club.ann, "gone:1")


async def test_no_control_id_however_odd_goes_unanswered_or_fails(club):
    press, chance = await make_presser(club), random.Random(0)
    for verb in (*ARGUMENTS, "menu", "gone", ""):
        expected = len(ARGUMENTS.get(verb, "id").split())
        for count in (0, expected, expected, expected + 1):
            await press(chance.choice([club.ann, club.cat]), ":".join([verb, *chance.choices(ODD, k=count)]))
