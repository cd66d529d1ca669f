import pytest


@pytest.fixture
def refereeing(services):
    return services.refereeing
