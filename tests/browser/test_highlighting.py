"""The main job, end to end: a real browser, the real extension, the real server and its model."""

from tests.browser.harness.pages import marked, run, thread, wait_for_marks, wait_until

CIVIL = "Thanks for the detailed answer, it fixed my problem."


def test_an_insult_is_marked_and_the_page_is_untouched(either):
    remember = "<script>before = document.body.innerHTML</script>"
    page = either.open(thread(CIVIL, "You are an idiot.", "I prefer the second option.", extra=remember))
    wait_for_marks(page, ["idiot"])
    assert marked(page) == ["idiot"]
    assert run(page, "return document.body.innerHTML === window.before")


def test_marks_are_exact_after_emoji_and_across_inline_tags(either):
    page = either.open(
        thread("👩‍👩‍👧 🎉🎉 𝒜\n\n      You are   an <b>id</b><i>i</i>ot.", "<p>See page two</p><p>moron!</p>")
    )
    wait_for_marks(page, ["idiot", "moron"])
    assert sorted(marked(page)) == ["idiot", "moron"]


def test_an_insult_is_marked_past_the_servers_limit_for_one_text(chromium):
    page = chromium.open(thread(CIVIL, f"{'-' * 99}x " * 1000 + "<br>You are an idiot."))
    wait_for_marks(page, ["idiot"])
    assert marked(page) == ["idiot"]


def test_the_badge_counts_toxic_comments(chromium):
    page = chromium.open(thread("You are an idiot and a moron.", CIVIL, "What a stupid idiot."))
    wait_until(lambda: chromium.badge(page) == "2")
    page.evaluate("c0.remove()")
    wait_until(lambda: chromium.badge(page) == "1")
