"""The try-it page in real Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.server.fakes import FakeDetector, fake_app, port_of
from unbarb import Analysis, Span

expect.set_options(timeout=30_000)


@pytest.fixture
def page(plain_chromium):
    errors = []
    with plain_chromium.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


def test_the_examples_show_what_they_claim_with_the_shipped_model(page, shared_server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(shared_server.url)
    expect(page.locator("mark")).to_contain_text(["stupid"])
    for example, word in [("Insult", "idiot"), ("Swearing", "bullshit"), ("Spanish", "imbécil")]:
        page.get_by_role("button", name=example).click()
        expect(page.locator("mark")).to_contain_text([word])
    page.get_by_role("button", name="Disagreement").click()
    expect(page.locator("#verdict")).to_have_text("Not toxic")
    assert all(url.startswith(shared_server.url) for url in requested)


def test_a_rephrase_is_used_and_undone_and_markup_stays_text(page):
    draft = "😀 <img src=x> idiot"
    with port_of(fake_app()) as port:
        page.goto(f"http://127.0.0.1:{port}")
        comment = page.get_by_label("Try a comment")
        comment.fill(draft)
        expect(page.locator("mark")).to_have_text("idiot")
        page.get_by_role("button", name="Suggest a civil version").click()
        expect(page.locator("del")).to_have_text("idiot")
        expect(page.locator("main img")).to_have_count(0)
        page.get_by_role("button", name="Use this").click()
        expect(comment).to_have_value("😀 <img src=x> friend")
        expect(page.locator("#verdict")).to_have_text("Not toxic")
        page.get_by_role("button", name="Restore my text").click()
        expect(comment).to_have_value(draft)

        comment.fill("meh")
        page.get_by_text("High", exact=True).click()
        expect(page.locator("mark")).to_have_text("meh")


def test_nothing_typed_is_lost_to_an_example(page):
    with port_of(fake_app()) as port:
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.locator("#verdict")).to_have_text("Not toxic")
        comment = page.get_by_label("Try a comment")
        comment.fill("My own words")
        page.get_by_role("button", name="Insult").click()
        page.get_by_role("button", name="Swearing").click()
        page.keyboard.type("x")
        typed_in_example = comment.input_value()
        for text in ["My own words", typed_in_example]:
            page.get_by_role("button", name="Restore my text").click()
            expect(comment).to_have_value(text)


def test_it_shows_the_servers_category_and_tells_of_quoted_abuse(page):
    class Decided(FakeDetector):
        def analyze(self, text, sensitivity="medium"):
            if text.startswith(">"):
                quoted = [Span(2, 7, "idiot", 0.9, "insult")]
                return Analysis(0.01, False, {"insult": 0.01}, True, [], quoted=quoted)
            return Analysis(0.9, True, {"profanity": 0.9, "sexual": 0.6}, True, [], category="sexual")

    with port_of(fake_app(Decided())) as port:
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.locator("#category")).to_have_text("Sexual harassment")
        expect(page.locator("#categories")).to_contain_text("Sexual harassment60%")
        page.get_by_label("Try a comment").fill("> idiot\nThat was unkind.")
        expect(page.locator("#remark")).to_contain_text("The only abuse is quoted")
        expect(page.locator("#remark")).to_contain_text("“idiot”")
        expect(page.locator("#verdict")).to_have_text("Not toxic")
        expect(page.locator("#category")).to_be_hidden()


def test_it_names_the_language_and_never_calls_an_unread_one_civil(page):
    with port_of(fake_app()) as port:
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.locator("#languages")).to_have_text("This server reads English and Spanish.")
        page.get_by_label("Try a comment").fill("Hola idiot")
        expect(page.locator("#score")).to_have_text("toxicity 90% · Spanish")
        page.get_by_role("button", name="Suggest a civil version").click()
        expect(page.locator("#suggestions")).to_have_text("Only English is rephrased.")

        page.get_by_label("Try a comment").fill("Merhaba")
        expect(page.locator("#score")).to_have_text("Turkish")
        expect(page.locator("#verdict")).to_have_text("Not checked")
        page.get_by_role("button", name="Suggest a civil version").click()
        expect(page.locator("#suggestions")).to_contain_text("a language that unbarb does not read")


def test_a_stopped_server_leaves_no_stale_verdict(page):
    with port_of(fake_app()) as port:
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.locator("#verdict")).to_have_text("Not toxic")
    page.get_by_label("Try a comment").fill("idiot")
    expect(page.get_by_role("status")).to_have_text("Server stopped")
    expect(page.locator("#verdict")).to_have_text("Not checked")


def test_it_asks_for_the_token_and_tells_of_the_fallback(page):
    detector = FakeDetector()
    detector.status = replace(detector.status, engine="lime", fallback_reason="The graph is missing.")
    with port_of(fake_app(detector, token="s3cret")) as port:
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.get_by_role("status")).to_have_text("Token needed")
        page.get_by_label("needs its token").fill("s3cret")
        page.keyboard.press("Enter")
        expect(page.locator("#verdict")).to_have_text("Not toxic")
        expect(page.get_by_text("The graph is missing.")).to_be_visible()


def test_the_steps_fit_the_browser_and_the_port(page, shared_server):
    page.goto(shared_server.url)
    expect(page.get_by_text(f"autostart on --port {shared_server.port}")).to_be_visible()
    expect(page.get_by_text("Load unpacked")).to_be_visible()
    page.get_by_text("Firefox", exact=True).click()
    expect(page.get_by_text("Load unpacked")).to_be_hidden()
    page.get_by_role("button", name="Copy").nth(1).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "about:debugging#/runtime/this-firefox"
