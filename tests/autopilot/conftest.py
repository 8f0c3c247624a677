import pytest

from tests.support.playroom import Playroom


@pytest.fixture
def room():
    return Playroom()
