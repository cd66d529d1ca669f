"""One message is shown with markup in Discord, and as plain text anywhere else."""

import pickle
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.matches.challenges.model import Guest
from bot.matches.model.match import Terms
from bot.refusals import RefusedError
from bot.rules import find_form
from bot.servers.model import Channel
from bot.text import ENGLISH, bold, lines, msg, plain, plural, small, word
from bot.text.markup import channel_links, mention, relative_time, short_date
from tests.bot.helpers import ANN, BOB, start

MOMENT = datetime(2030, 3, 8, 19, tzinfo=UTC)
MESSAGE = lines(
    bold(msg("{member} in {channel}", member=mention(7), channel=channel_links([8]))),
    small(plural("`/games` has **{count}** {when}", "", 1, when=relative_time(MOMENT))),
    short_date(MOMENT),
)


@pytest.mark.parametrize("message", [MESSAGE, pickle.loads(pickle.dumps(RefusedError(MESSAGE))).message])
def test_each_front_end_gets_its_own_form(message):
    assert word(message, ENGLISH) == (
        "**<@7> in <#8>**\n-# `/games` has **1** <t:1899226800:R>\n<t:1899226800:d>"
    )
    assert plain(message, names={7: "Ann"}, zone=ZoneInfo("Asia/Seoul")) == (
        "Ann in a channel in Discord\n/games has 1 9 Mar 04:00 KST\n9 Mar 2030"
    )


def test_what_members_wrote_is_not_taken_for_markup():
    typed = "**`<@7>`"
    assert plain(msg("**{name}** {member}", name=typed, member=mention(7)), names={7: typed}) == (
        f"{typed} {typed}"
    )


async def test_a_refusal_has_no_markup_until_it_is_shown(services):
    await start(services)
    await services.people.change_blocked(ANN.id, [BOB.id])
    with pytest.raises(RefusedError) as refused:
        await services.challenges.make(ANN, Channel(5), Terms(find_form("loa"), "3d"), None, [Guest(BOB.id)])
    message, korean = refused.value.message, await services.languages.load("ko")
    assert not re.search("[<`*]", message + str(refused.value))
    assert "<@2>" in word(message, ENGLISH)
    shown = plain(message, korean, await services.people.names_in(message, ANN.server_id))
    assert shown == word(message, korean).replace("<@2>", "Bob").replace("`", "")
