"""The popup beside a real page, in Chromium."""

import json
import subprocess
from dataclasses import replace

import pytest
from flask import request
from platformdirs import user_downloads_path
from playwright.sync_api import expect

from tests.browser.harness.pages import TIMEOUT, marked, thread, wait_for_marks, wait_until
from tests.server.fakes import fake_app, port_of
from unbarb.invocation import shell_path, unbarb_command

CIVIL = "Thanks for the detailed answer, it fixed my problem."

expect.set_options(timeout=TIMEOUT * 1000)


def test_toxic_comments_are_listed_worst_first_and_reached_by_keyboard(chromium, words):
    far_apart = "<style>.comment { margin-bottom: 150vh }</style>"
    comments = [
        "What a damn mess.",
        CIVIL,
        "You idiot &lt;b&gt;x&lt;/b&gt;",
        "You had better watch your back.",
        "Send nudes.",
    ]
    page = chromium.open(thread(*comments, head=far_apart))
    popup = chromium.popup(page)
    expect(popup.locator(".tag")).to_have_text(["Threat", "Sexual harassment", "Insult", "Swearing"])
    expect(popup.locator(".excerpt").nth(2)).to_have_text("You idiot <b>x</b>")

    popup.locator(".comment").first.press("ArrowDown")
    popup.keyboard.press("ArrowDown")
    popup.keyboard.press("Enter")
    expect(page.locator("#body2")).to_be_in_viewport()
    expect(popup.locator("[aria-current=true]")).to_contain_text("idiot")
    popup.get_by_role("button", name="Next").click()
    expect(page.locator("#body3")).to_be_in_viewport()
    popup.get_by_role("button", name="Previous").click()
    expect(page.locator("#body2")).to_be_in_viewport()


def test_its_controls_change_the_open_page_and_it_hides_what_the_page_hides(chromium, words):
    page = chromium.open(thread("You idiot.", "What a silly plan.", CIVIL))
    popup = chromium.popup(page)
    wait_for_marks(page, ["idiot"])
    popup.get_by_role("radio", name="High", exact=True).check()
    popup.get_by_role("radio", name="Cover").check()
    wait_for_marks(page, ["idiot", "silly"], "covered")
    expect(popup.locator(".covered")).to_have_count(2)
    expect(popup.locator("#comments")).not_to_contain_text("idiot")

    popup.get_by_role("switch", name="Use on forum.test").uncheck()
    wait_until(lambda: not marked(page))
    expect(popup.locator("#summary")).to_contain_text("Off on this site")


def test_a_page_looks_clean_only_in_a_language_that_is_read(chromium, words):
    page = chromium.open(thread("Hola a todos, buenas tardes.", "Hola, gracias por la respuesta."))
    popup = chromium.popup(page)
    expect(popup.locator("#summary")).to_contain_text("Nothing toxic found")
    page.evaluate("body0.textContent = body1.textContent = 'Merhaba, herkese iyi günler.'")
    expect(popup.locator("#summary")).to_contain_text("2 comments not checked")
    expect(popup.locator("#summary")).to_contain_text("It reads English and Spanish.")
    wait_until(lambda: chromium.badge(page) == "?")
    page.evaluate("body0.textContent = 'Hola, eres un idiot.'")
    expect(popup.locator("#language")).to_contain_text("1 of 2 comments uses a language that unbarb does not")
    expect(popup.locator(".excerpt")).to_have_attribute("lang", "es")


def test_it_says_why_the_fallback_runs(chromium, words, monkeypatch):
    reason = "ONNX Runtime cannot load."
    monkeypatch.setattr(words, "status", replace(words.status, engine="lime", fallback_reason=reason))
    popup = chromium.popup(chromium.open(thread(CIVIL)))
    expect(popup.locator("#server-chip")).to_have_text("Fallback engine")
    expect(popup.locator("#server-notice")).to_contain_text(reason)


def test_it_gives_the_fix_for_a_stopped_server_and_carries_on_after_it(chromium, server):
    server.stop()
    popup = chromium.popup(chromium.open(thread("You are an idiot.", CIVIL)))
    expect(popup.locator("#server-notice code")).to_have_text(unbarb_command("serve", server.port))
    expect(popup.locator("#summary")).to_contain_text("2 comments not checked")
    server.start()
    expect(popup.locator("#comments mark")).to_contain_text(["idiot"])
    expect(popup.locator("#server-notice")).not_to_contain_text("not running")


def test_an_open_popup_notices_that_the_server_stopped(chromium, server):
    popup = chromium.popup(chromium.open(thread(CIVIL)))
    expect(popup.locator("#summary")).to_contain_text("Nothing toxic")
    server.stop()
    expect(popup.locator("#server-chip")).to_have_text("Server off")


def test_checks_that_hang_are_not_shown_as_running(chromium, words):
    words.may_answer.clear()
    page = chromium.open(thread("You idiot."))
    popup = chromium.popup(page)
    expect(popup.locator("#server-chip")).to_have_text("Not answering")
    wait_until(lambda: chromium.badge(page) == "!")
    words.may_answer.set()
    expect(popup.locator("#server-chip")).to_have_text("Running")


@pytest.mark.parametrize("route", ["/v1/analyze", "/v1/health"])
def test_a_server_that_answers_500_is_shown_as_failing(chromium, route):
    app = fake_app()
    app.before_request(lambda: ("Out of order", 500) if request.path == route else None)
    with port_of(app) as port:
        chromium.configure(port=port)
        popup = chromium.popup(chromium.open(thread(CIVIL)))
        expect(popup.locator("#server-chip")).to_have_text("Server error")
        expect(popup.locator("#summary")).to_contain_text("1 comment not checked")
        expect(popup.locator("body")).not_to_contain_text("No text is sent")


def test_the_export_is_safe_in_a_spreadsheet_and_scan_reads_it(chromium, tmp_path):
    page = chromium.open(
        thread('You are an "idiot", señor 🎉', "=SUM(A1:A9) gives the total you want.", CIVIL)
    )
    chromium.wait_until_checked(page, 3)
    popup = chromium.popup(page)
    with popup.expect_download() as download:
        popup.get_by_role("button", name="Export thread").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)

    shown = popup.locator("#exported code").inner_text()
    saved = shell_path(user_downloads_path() / download.value.suggested_filename)
    assert saved in shown
    command = shown.replace(saved, download.value.suggested_filename)
    scan = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, check=True)
    rows = [json.loads(line) for line in scan.stdout.splitlines()]
    assert [(row["text"], row["author"], row["unbarb"]["toxic"]) for row in rows] == [
        ('You are an "idiot", señor 🎉', "maple", True),
        ("'=SUM(A1:A9) gives the total you want.", "Oriel", False),
        (CIVIL, "tkachenko", False),
    ]
    assert rows[0]["url"].startswith("https://forum.test/thread")
    assert (tmp_path / "report.html").is_file()
