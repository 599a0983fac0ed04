"""What a writer is shown: the chip, the underlines and the panel."""

import re

from tests.browser.editors import scripted_models
from tests.browser.editors.scenes import draft_of, expect_checked, expect_draft, in_both_browsers, writer_in
from tests.browser.harness.pages import wait_until

pytest_plugins = ["tests.browser.editors.fixtures"]

UNDERLINED = "[...(CSS.highlights.get('unbarb-draft') ?? [])].map(String)"


def test_the_writers_own_words_are_named_and_underlined_until_they_are_gone(browser, models):
    draft = "<blockquote>idiot</blockquote><p>🎉 A <b>stu</b>pid <code>idiot</code> plan, moron</p>"
    user = writer_in(browser, "contenteditable", draft)
    user.sees(".chip", "“stupid”, “moron” may offend")
    assert user.run(UNDERLINED) == ["stupid", "moron"]
    assert user.run("draft()") == draft

    user.presses("Control+a")
    user.types("Fine.")
    user.sees_no(".chip")
    assert user.run(UNDERLINED) == []
    assert user.run("document.querySelector('unbarb-overlay')") is None


def test_ignored_words_stay_ignored_but_new_ones_are_named(browser, models):
    user = writer_in(browser, "textarea", "A stupid plan")
    user.clicks("Ignore in this draft")
    user.sees_no(".chip")
    user.types(", moron")
    assert "stupid" not in user.sees(".chip", "moron")


def test_a_threat_is_told_that_it_has_no_civil_version(browser, models):
    user = writer_in(browser, "textarea", "You had better watch your back")
    user.sees(".chip", "This draft may offend")
    user.clicks("Rephrase")
    assert "Try saying what you disagree with" in user.sees(".panel", "No civil version found")
    assert "Apply" not in user.texts("button")


@in_both_browsers
def test_the_keyboard_alone_picks_a_suggestion_and_applies_it(browser, models):
    models.rewrites = [{"stupid": "weak"}, {"stupid": "risky"}]
    user = writer_in(browser, "quill", "<p>A stupid plan</p>")
    user.sees(".chip")
    user.presses("Alt+Shift+R")
    wait_until(lambda: user.focused() == "Apply")
    user.presses("ArrowRight")
    user.sees("ins", "risky")
    user.presses("Enter")
    user.sees_no(".panel")
    user.types("!")
    expect_draft(user, "<p>A risky plan!</p>")


def test_a_stopped_server_is_reported_and_can_be_tried_again(browser, models):
    user = writer_in(browser, "textarea", "A stupid plan")
    user.sees(".chip")
    with models.server_stopped():
        user.clicks("Rephrase")
        user.sees(".alert", "unbarb serve")
    assert draft_of(user) == "A stupid plan"
    user.clicks("Try again")
    user.clicks("Apply")
    expect_draft(user, "A weak plan")


def test_switching_the_helper_off_removes_it_at_once(browser, models):
    user = writer_in(browser, "contenteditable", "A stupid plan")
    user.sees(".chip")
    browser.configure(writingHelper="off")
    user.sees_no(".chip")
    assert user.run(UNDERLINED) == []


def test_the_chip_names_every_word_in_full(browser, models, monkeypatch):
    words = ["blockhead", "nincompoop", "ignoramus", "simpleton", "halfwit", "numbskull", "dunderhead"]
    monkeypatch.setattr(scripted_models, "RUDE", re.compile("|".join(words)))
    user = writer_in(browser, "textarea", f"You {', '.join(words)}")
    user.sees(".chip", ", ".join(f"“{word}”" for word in words))
    fits = "element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight"
    assert user.measures(".offer", fits)


def test_a_draft_in_a_language_that_is_not_read_is_not_called_civil(browser, models):
    models.reason = "not_toxic"
    user = writer_in(browser, "textarea", "Merhaba")
    expect_checked(user, models, "Merhaba")
    user.presses("Alt+Shift+R")
    user.sees(".panel", "a language that unbarb does not read")


def test_the_shortcut_answers_without_a_chip(browser, models):
    models.reason = "not_toxic"
    user = writer_in(browser, "quill", "<p>A fine plan</p>")
    expect_checked(user, models, "A fine plan")
    user.presses("Alt+Shift+R")
    user.sees(".panel", "Your draft reads as civil")

    # Asked for at once, the rephrase is still an undo step of its own.
    user.types(", idiot")
    user.sees_no(".panel")
    user.presses("Alt+Shift+R")
    user.clicks("Apply")
    user.sees_no(".panel")
    expect_draft(user, "<p>A fine plan</p>")
    user.presses("Control+z")
    expect_draft(user, "<p>A fine plan, idiot</p>")

    user.presses("Control+a", "Backspace", "Alt+Shift+R")
    user.sees(".panel", "no words of your own")
