import pytest
from hypothesis import settings

from tests.serving import serving

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def shared_server():
    """One real server with the shipped models, for every test that leaves it running."""
    with serving() as server:
        yield server
