"""Pages that change: late, edited and recycled comments, routes, shadow roots, frames and React."""

import pytest

from tests.browser.editors.scenes import editors_script
from tests.browser.harness.pages import (
    comment,
    document,
    looks,
    marked,
    run,
    thread,
    wait_for_marks,
    wait_until,
)

CIVIL = "Thanks, that fixed it for me."


def wait_for_exactly(page, words):
    wait_until(lambda: sorted(marked(page)) == words, lambda: looks(page))


def test_added_edited_and_recycled_comments_follow_the_page(either, words):
    page = either.open(thread(CIVIL, "You idiot."))
    wait_for_exactly(page, ["idiot"])
    run(page, "comments.insertAdjacentHTML('beforeend', argument)", comment("What a moron.", 2))
    wait_for_exactly(page, ["idiot", "moron"])
    run(page, "body1.firstChild.data = 'You are right, of course.'")
    wait_for_exactly(page, ["moron"])
    run(page, "body0.textContent = 'Oh damn.'; c2.remove()")
    wait_for_exactly(page, ["damn"])


def test_a_new_route_replaces_the_count_and_old_text_is_not_sent_again(chromium, words):
    page = chromium.open(thread("You idiot.", "What a moron."))
    wait_until(lambda: chromium.badge(page) == "2")
    route = "history.pushState(null, '', '/other'); comments.innerHTML = argument"
    run(page, route, comment(CIVIL) + comment("You idiot.", 1))
    wait_until(lambda: chromium.badge(page) == "1")
    chromium.wait_until_checked(page, at_least=2)
    assert sorted(words.seen) == [CIVIL, "What a moron.", "You idiot."]


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_comments_in_shadow_roots_are_marked_also_when_attached_late(either, words, mode):
    page = either.open(document("<div id=first></div><late-thread id=second></late-thread>"))
    attach = "(window.root = %s.attachShadow({mode: '" + mode + "'})).innerHTML = argument"
    run(page, attach % "first", comment("You idiot."))
    wait_for_marks(page, ["idiot"])
    run(page, attach % "second", comment(CIVIL))
    wait_until(lambda: CIVIL in words.seen)
    run(page, "root.querySelector('.comment-body').append(' You moron.')")
    wait_for_marks(page, ["moron"])


def test_comments_in_frames_are_marked_and_counted(chromium, words):
    embedded = "https://comments.test/embed"
    page = chromium.open(
        thread("What a moron.", extra=f'<iframe id=embed src="{embedded}"></iframe>'),
        files={embedded: thread("You idiot.", CIVIL)},
    )
    wait_for_marks(page.frame(url=embedded), ["idiot"])
    wait_until(lambda: chromium.badge(page) == "2")
    run(page, "embed.remove()")
    wait_until(lambda: chromium.badge(page) == "1")


@pytest.mark.parametrize("mode", ["highlight", "blur", "cover"])
def test_react_rerenders_and_removes_marked_comments_without_an_error(chromium, words, mode):
    chromium.configure(mode=mode)
    markup = '<div id=app></div><script src="/editors.js"></script>'
    page = chromium.open(document(markup), files={"/editors.js": editors_script()})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    run(page, "window.render = mountReactThread(app)")

    def render(comments):
        run(page, "render(argument)", comments)
        run(
            page,
            "window.nodes = [...app.querySelectorAll('.comment-body')].map((body) => [...body.childNodes])",
        )

    untouched = """return [...app.querySelectorAll('.comment-body')].every((body, i) =>
        body.childNodes.length === nodes[i].length &&
        nodes[i].every((node, j) => body.childNodes[j] === node))"""
    render({"a": "You are an idiot today.", "b": CIVIL})
    wait_for_marks(page, ["idiot"])
    assert run(page, untouched)
    render({"b": "No, you moron.", "a": "You are kind."})
    wait_for_marks(page, ["moron"])
    assert run(page, untouched) and len(marked(page)) == 1
    render({})
    wait_for_exactly(page, [])
    assert errors == []


def test_a_hidden_tab_sends_nothing_until_it_is_shown(firefox, words):
    page = firefox.open(thread(CIVIL))
    wait_until(lambda: CIVIL in words.seen)
    add_while_hidden = """document.addEventListener('visibilitychange', () => {
        comments.insertAdjacentHTML('beforeend', argument);
        localStorage.added = document.hidden }, {once: true})"""
    run(page, add_while_hidden, comment("You idiot.", 1))
    page.switch_to.new_window("tab")
    firefox.open(thread("Hello from the other tab."))
    wait_until(lambda: run(page, "return localStorage.added") == "true" and len(words.seen) > 1)
    assert words.seen == [CIVIL, "Hello from the other tab."]
    page.close()
    page.switch_to.window(firefox.tab)
    wait_for_marks(page, ["idiot"])
