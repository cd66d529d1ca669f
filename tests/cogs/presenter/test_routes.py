"""Which routes a message may take."""

from types import SimpleNamespace

import pytest

from bot.matches.model.match import Place
from cogs.presenter.routes import Kind, Reach, Route, choose_routes

THREAD, CHANNEL = Place(1, home_id=2, has_thread=True), Place(1, home_id=1)
LOST = THREAD._replace(lost=True)
NO_REQUEST = Reach()
TYPED_AT_HOME = Reach(is_at_home=True, can_answer=True, answers_first=True)
IN_PICKER = Reach(is_at_home=True, can_answer=True)
ELSEWHERE = Reach(can_answer=True, answers_first=True)
LIVE = ELSEWHERE._replace(is_seen_live=True)


def routes(kind, place, reach, *, in_conversation=False):
    return choose_routes(kind, SimpleNamespace(place=place, is_in_conversation=in_conversation), reach)


@pytest.mark.parametrize(
    ("kind", "place", "reach", "expected"),
    [
        (Kind.BOARD, THREAD, TYPED_AT_HOME, [Route.ANSWER, Route.SEND_HOME, Route.ANSWER]),
        (Kind.BOARD, THREAD, IN_PICKER, [Route.SEND_HOME, Route.ANSWER]),
        (Kind.BOARD, THREAD, ELSEWHERE, [Route.SEND_HOME, Route.ANSWER]),
        (Kind.BOARD, THREAD, ELSEWHERE._replace(wants_board_here=True), [Route.ANSWER]),
        (Kind.BOARD, THREAD, NO_REQUEST, [Route.SEND_HOME]),
        (Kind.BOARD, LOST, NO_REQUEST, []),
        (Kind.BOARD, LOST, ELSEWHERE, [Route.ANSWER]),
        (Kind.BOARD, LOST, IN_PICKER, [Route.SEND_HOME, Route.ANSWER]),
        (Kind.REPLY, THREAD, IN_PICKER, [Route.EDIT, Route.SEND_HOME, Route.ANSWER]),
        (Kind.NOTICE, LOST, NO_REQUEST, [Route.SEND_TO_START]),
        (Kind.NOTICE, CHANNEL, NO_REQUEST, [Route.SEND_HOME]),
        (Kind.RESULT, THREAD, TYPED_AT_HOME, [Route.SEND_TO_START]),
        (Kind.RESULT, CHANNEL, TYPED_AT_HOME, []),
        (Kind.BOARD, THREAD, LIVE, [Route.LEAVE_TO_PAGE]),
        (Kind.NOTICE, LOST, LIVE, [Route.LEAVE_TO_PAGE]),
        (Kind.BOARD, THREAD, LIVE._replace(wants_board_here=True), [Route.ANSWER]),
        (Kind.RESULT, THREAD, LIVE, [Route.SEND_TO_START]),
    ],
)
def test_in_a_server(kind, place, reach, expected):
    assert routes(kind, place, reach) == expected


def test_in_a_conversation_the_bot_never_sends_and_what_has_no_answer_waits():
    assert routes(Kind.BOARD, CHANNEL, IN_PICKER, in_conversation=True) == [Route.ANSWER, Route.WAIT_FOR_TAP]
    assert routes(Kind.NOTICE, CHANNEL, NO_REQUEST, in_conversation=True) == [Route.WAIT_FOR_TAP]
