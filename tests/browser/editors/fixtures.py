"""Fixtures for the tests of the card and the writing helper, which name this module in `pytest_plugins`."""

import pytest

from tests.browser.editors.scripted_models import ScriptedModels


@pytest.fixture(scope="module")
def scripted_models():
    models = ScriptedModels()
    models.start_server()
    yield models
    models.stop_server()


@pytest.fixture
def browser(request):
    """Chromium, unless the test is marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def models(browser, scripted_models):
    """Points the extension at scripted models."""
    scripted_models.reset()
    browser.configure(port=scripted_models.port)
    yield scripted_models
    scripted_models.may_answer.set()
