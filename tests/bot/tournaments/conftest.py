import pytest

from tests.bot.tournaments.organiser import Organiser


@pytest.fixture
def club(services, clock):
    return Organiser(services, clock)
