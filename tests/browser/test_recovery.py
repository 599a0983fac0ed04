"""Highlighting resumes by itself after the server or the background worker has gone away."""

from tests.browser.harness.pages import comment, run, thread, wait_for_marks, wait_until


def test_a_server_stopped_mid_page_shows_on_the_badge_until_it_is_back(chromium, server):
    page = chromium.open(thread("You are an idiot."))
    wait_for_marks(page, ["idiot"])
    server.stop()
    run(page, "comments.insertAdjacentHTML('beforeend', argument)", comment("You are a moron.", 1))
    wait_until(lambda: chromium.badge(page) == "!")
    server.start()
    wait_for_marks(page, ["idiot", "moron"])
    wait_until(lambda: chromium.badge(page) == "2")


def test_a_worker_ended_mid_request_loses_no_comment(chromium, words):
    words.may_answer.clear()
    page = chromium.open(thread("You idiot."))
    wait_until(lambda: page.title() and words.seen)  # Playwright lets requests through only during a call.
    session = chromium.context.new_cdp_session(chromium.control)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    # The request died with the worker, so a second one must come while the first is still held.
    wait_until(lambda: page.title() and len(words.seen) > 1)
    words.may_answer.set()
    wait_for_marks(page, ["idiot"])
    wait_until(lambda: chromium.badge(page) == "1")
    session.detach()
