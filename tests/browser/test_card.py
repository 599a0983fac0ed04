"""The card that opens on a highlight."""

import html
from dataclasses import replace

import pytest

from tests.browser.editors.scenes import in_both_browsers
from tests.browser.editors.user import user_of
from tests.browser.harness.pages import click_mark, marked, thread, wait_for_marks, wait_until

pytest_plugins = ["tests.browser.editors.fixtures"]
pytestmark = pytest.mark.usefixtures("word_edits")

RUDE = "That is a stupid plan, idiot. It leaks."
CIVIL = "That is a weak plan. It leaks."


def reader_at(browser, word, *comments, headers=None, **page):
    """Opens a thread, and clicks the highlight on `word`."""
    user = user_of(browser.open(thread(*comments, "A civil comment.", **page), headers=headers))
    click_mark(user.page, word)
    user.sees(".panel")
    return user


@in_both_browsers
def test_the_card_shows_the_category_and_the_difference_and_copies(browser, models):
    user = reader_at(browser, "stupid", RUDE)
    assert user.sees(".tag") == "Insult"
    user.sees("ins")
    assert (user.texts("del"), user.texts("ins")) == (["stupid", ", idiot"], ["weak"])
    user.clicks("Copy")
    user.sees("button", "Copied")
    assert user.pastes() == CIVIL


def test_copy_keeps_the_address_of_a_link(browser, models):
    links = "See <a href=/a>this</a> and <a href='https://b.test/long/path'>https://b.test/lo...</a>"
    user = reader_at(browser, "stupid", f"A stupid plan. {links}")
    user.clicks("Copy")
    assert user.pastes() == "A weak plan. See this (https://forum.test/a) and https://b.test/long/path"


def test_dismissing_unmarks_one_comment_and_allowing_unmarks_a_word(browser, models):
    user = reader_at(browser, "moron", "A stupid moron.", "A stupid idiot.", "How stupid.")
    wait_until(lambda: len(marked(user.page)) == 5)
    user.clicks("Dismiss")
    wait_until(lambda: sorted(marked(user.page)) == ["idiot", "stupid", "stupid"])
    click_mark(user.page, "stupid")
    user.clicks("Allow “stupid”")
    wait_until(lambda: marked(user.page) == ["idiot"])
    assert browser.stored()["allowedWords"] == ["stupid"]


def test_the_card_works_by_keyboard_and_gives_the_focus_back(browser, models):
    models.rewrites = [{"stupid": "weak"}, {"stupid": "risky"}]
    page = thread(RUDE, "A civil comment.", extra="<a id=start href=/>Home</a>")
    user = user_of(browser.open(page))
    wait_for_marks(user.page, ["stupid"])
    [comment] = browser.ask(user.page, "toxic-comments")
    user.run("start.focus()")

    browser.ask(user.page, "jump", id=comment["id"])
    user.sees("ins", "weak")
    stops = []
    for _ in range(len(user.texts("button")) + 1):
        user.presses("Tab")
        stops.append(user.focused())
    assert stops[0] == stops[-1] == "Close"
    assert {"Show in place", "Copy", "Next suggestion", "Allow “stupid”"} < set(stops)
    user.presses("ArrowRight", "Tab", "Enter")
    user.sees(".rephrased", "risky")
    user.presses("Enter")
    user.sees_no(".rephrased")
    assert user.run("document.activeElement.id") == "start"

    browser.ask(user.page, "jump", id=comment["id"])
    user.sees(".panel")
    user.presses("Escape")
    user.sees_no(".panel")
    assert user.run("document.activeElement.id") == "start"


def test_the_card_closes_on_a_click_elsewhere_and_with_its_comment(browser, models):
    user = reader_at(browser, "stupid", RUDE)
    user.clicks_on_page("document.querySelector('h1')")
    user.sees_no(".panel")
    click_mark(user.page, "stupid")
    user.sees(".panel")
    user.run("c0.remove()")
    user.sees_no(".panel")


def test_markup_in_a_comment_or_a_suggestion_stays_text(browser, models):
    quoted, suggested = "<img src=a onerror=alert(1)>", "<b>weak</b><script>alert(2)</script>"
    models.rewrites = [{"stupid": suggested}]
    user = reader_at(browser, "stupid", html.escape(f"{quoted} is stupid"))
    assert user.sees(".difference", suggested).startswith(quoted)
    assert user.measures(".panel", "element.querySelector('img, b, script')") is None
    user.clicks("Show in place")
    user.sees(".rephrased", "<b>weak</b>")
    assert user.measures(".rephrased", "element.querySelector('img, b, script')") is None


@pytest.mark.parametrize(
    ("reason", "message"),
    [
        ("no_civil_version", "No civil version"),
        ("not_toxic", "reads as civil"),
        ("not_english", "only English"),
    ],
)
def test_having_no_suggestion_is_said_plainly(browser, models, reason, message):
    models.rewrites, models.reason = [], reason
    user = reader_at(browser, "stupid", RUDE)
    user.sees(".panel", message)
    assert not {"Show in place", "Copy"} & set(user.texts("button"))


def test_the_servers_notice_stands_beside_its_suggestion(browser, models, monkeypatch):
    rephrase = models.rephrase
    monkeypatch.setattr(
        models, "rephrase", lambda text: replace(rephrase(text), notice="The spare answered.")
    )
    user = reader_at(browser, "stupid", RUDE)
    user.sees("ins")
    user.sees(".note", "The spare answered.")


def test_a_stopped_server_is_named_with_its_fix(browser, models):
    user = user_of(browser.open(thread(RUDE, "A civil comment.")))
    wait_for_marks(user.page, ["stupid"])
    with models.server_stopped():
        click_mark(user.page, "stupid")
        user.sees(".alert", "unbarb serve")
    user.clicks("Try again")
    user.sees("ins", "weak")


def test_the_card_is_dark_when_the_page_or_the_system_is(browser, models):
    def is_dark():
        click_mark(user.page, "stupid")
        red = user.measures(".panel", "parseInt(getComputedStyle(element).backgroundColor.slice(4))")
        user.presses("Escape")
        return red < 128

    user = user_of(browser.open(thread(RUDE, "A civil comment.")))
    assert not is_dark()
    user.page.emulate_media(color_scheme="dark")
    assert is_dark()
    user.page.emulate_media(color_scheme="light")
    user.run("document.body.style.cssText += 'background: #111; color: #eee'")
    assert is_dark()


@in_both_browsers
def test_neither_the_pages_styles_nor_its_security_policy_change_the_card(browser, models):
    sheet = "html > :not(body), button, p, del { display: none !important } * { font-size: 40px !important }"
    page = thread(RUDE, "A civil comment.", head="<link rel=stylesheet href=/page.css>")
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'self'"}
    user = user_of(browser.open(page, files={"/page.css": sheet}, headers=policy))
    click_mark(user.page, "stupid")
    assert user.measures("del", "getComputedStyle(element).fontSize") == "14px"
    assert user.measures(".panel", "getComputedStyle(element).position") == "fixed"


def test_the_shipped_models_rephrase_a_comment(browser, server):
    browser.configure(port=server.port)
    user = reader_at(browser, "idiot", "Your update broke my build, you idiot.")
    assert "idiot" in user.sees("del")
    user.clicks("Show in place")
    assert "idiot" not in user.sees(".rephrased", "build")
