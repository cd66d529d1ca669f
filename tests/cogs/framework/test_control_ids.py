"""Control ids: what is written can be read, and nothing else does harm."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.framework.control_ids import Control, UnknownControlError, parse_arguments, parse_control
from cogs.shared import move_controls

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
fields = st.one_of(st.text(max_size=8), st.integers().map(str), st.just("pick"))


@seeded
@given(
    st.from_regex("[a-z]{1,12}", fullmatch=True).map(Control),
    st.integers(0, 2**63 - 1),
    st.booleans(),
    st.text(max_size=40),
)
def test_an_id_round_trips(control, number, flag, text):
    written = control.id(number, flag, text)
    assert parse_control(written) == control
    assert parse_arguments(written, [int, bool, str]) == [number, flag, text]


@seeded
@given(st.lists(fields, max_size=6).map(":".join), st.lists(st.sampled_from([int, bool, str]), max_size=5))
def test_any_text_is_read_as_asked_or_refused(text, types):
    try:
        arguments = parse_arguments(text, types)
    except UnknownControlError:
        return
    assert list(map(type, arguments)) == types
    assert all(0 <= each < 2**63 for each in arguments if isinstance(each, int))


@seeded
@given(st.text("abhi1289 ", max_size=8))
def test_any_choice_is_a_path_or_refused(text):
    try:
        path = move_controls.decode(text)
    except UnknownControlError:
        return
    assert move_controls.encode(path) == text


@pytest.mark.parametrize("text", ["pick:" + "1" * 1000, "pick" + ":" * 1000, "x" * 10**7], ids=range(3))
def test_an_id_far_past_the_limit_is_refused(text):
    with pytest.raises(UnknownControlError):
        parse_control(text)
