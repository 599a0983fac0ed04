import pytest

from tests.server.fakes import fake_app


@pytest.fixture
def client():
    return fake_app().test_client()
