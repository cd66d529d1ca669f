"""A member's name is never blank, and never passes for the computer or a deleted player."""

import pytest

from bot.matches.model.match import Player
from bot.matches.names import name_of
from bot.people.model import COMPUTER


@pytest.mark.parametrize(
    "name",
    [
        "Computer",
        "computer 🤖",
        "C0mputer",
        "Cornputer",
        "\u0421\u043em\u0440ut\u0435r",
        "\uff23omputér",
        "Com\u200dputer",
        "Deleted player",
        "DeIeted PIayer",
    ],
)
def test_a_look_alike_is_marked_as_a_member(name):
    assert name_of(Player(7, name)) == f"Member “{name}”"


def test_an_invisible_letter_does_not_hide_a_look_alike():
    assert name_of(Player(7, "Computer\u3164")) == "Member “Computer”"


@pytest.mark.parametrize("name", ["Commuter", "Computer Ann", "Владимир"])
def test_other_names_stay_as_they_are(name):
    assert name_of(Player(7, name)) == name


def test_the_computer_and_a_blank_name():
    assert name_of(Player(COMPUTER)) == "Computer"
    assert name_of(Player(7, "\u3164")) == "A member"
