"""Highlight, blur and cover; comments marked as a whole; and checking a selection."""

from tests.browser.editors.user import user_of
from tests.browser.harness.pages import click_mark, looks, run, thread, wait_until


def wait_for_looks(page, expected):
    wait_until(lambda: sorted(looks(page)) == expected, lambda: looks(page))


def test_blurred_words_are_one_click_from_view(either, words):
    either.configure(mode="blur")
    page = either.open(thread("You idiot.", "What a moron."))
    wait_for_looks(page, [("blurred", "idiot"), ("blurred", "moron")])
    click_mark(page, "idiot")
    wait_for_looks(page, [("blurred", "moron"), ("insult", "idiot")])


def test_a_cover_gives_its_reason_and_swearing_is_never_covered(either, words):
    either.configure(mode="cover")
    page = either.open(thread("You idiot.", "Oh damn, it broke.", "Thanks a lot."))
    wait_for_looks(page, [("blurred", "damn"), ("covered", "You idiot.")])
    user = user_of(page)
    user.clicks("Covered: insult")
    wait_for_looks(page, [("blurred", "damn"), ("insult", "idiot")])
    user.sees_no(".cover")


def test_a_covers_label_follows_its_comment_but_not_over_a_sticky_header(either, words):
    either.configure(mode="cover")
    header = "<div style='position: fixed; inset: 0 0 auto; height: 60px; background: white'></div>"
    page = either.open(
        thread("Thanks a lot.", "You idiot.", extra=header + "<div style='height: 300vh'></div>")
    )
    user = user_of(page)

    def is_on_the_line():
        top, bottom = run(page, "const {top, bottom} = body1.getBoundingClientRect(); return [top, bottom]")
        return top < user.centre_of_button("Covered")[1] < bottom

    wait_until(is_on_the_line)
    if hasattr(page, "switch_to"):  # Only Firefox's tabs can really be hidden.
        page.switch_to.new_window("tab")
        page.close()
        page.switch_to.window(either.tab)
    run(page, "c0.style.height = '200px'")
    wait_until(is_on_the_line)
    run(page, "scrollBy(0, body1.getBoundingClientRect().top - 20)")
    user.sees_no(".cover")
    run(page, "scrollTo(0, 0)")
    wait_until(is_on_the_line)


def test_the_servers_verdict_stands_also_with_no_span(chromium, words):
    page = chromium.open(thread("Better watch your back.", "Well, we shall see."))
    assert chromium.wait_until_checked(page, at_least=2)["toxic"] == 2
    assert sorted(looks(page)) == [("whole", "Better watch your back."), ("whole", "Well, we shall see.")]


def test_sexual_harassment_has_its_own_look_and_switch(chromium, words):
    page = chromium.open(thread("Send nudes.", "🖕"))
    wait_for_looks(page, [("insult", "🖕"), ("sexual", "nudes")])
    chromium.control.get_by_role("switch", name="Sexual harassment").uncheck()
    wait_for_looks(page, [("insult", "🖕")])


def test_any_selected_text_can_be_checked(chromium, words):
    page = chromium.open(thread(extra="<h2 id=heading>Only an idiot reads headings</h2>"))
    chromium.wait_until_checked(page, at_least=0)
    run(page, "getSelection().selectAllChildren(heading)")
    chromium.ask(page, "check-selection", selectionText="Only an idiot")
    assert user_of(page).sees(".tag") == "Insult"
    assert words.seen[0] == "Only an idiot reads headings"


def test_every_language_is_blurred_and_one_that_is_not_read_is_never_called_clean(chromium, words):
    chromium.configure(mode="blur")
    heading = "<h2 id=heading>Merhaba, herkese iyi günler</h2>"
    page = chromium.open(thread("Hola, eres un idiot.", "Merhaba, you moron.", extra=heading))
    wait_for_looks(page, [("blurred", "idiot"), ("blurred", "moron")])
    run(page, "getSelection().selectAllChildren(heading)")
    chromium.ask(page, "check-selection", selectionText="Merhaba")
    user_of(page).sees(".panel", "Not checked")
