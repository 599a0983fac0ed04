"""The report, opened from disk in Chromium."""

import csv
from dataclasses import replace

from playwright.sync_api import expect

from tests.moderate.fakes import EXPORTS, FakeDetector
from tests.moderate.reports import MARKUP, ROWS, choice, export, listed
from unbarb.moderate.writing.outputs import Extras


def test_threats_come_first_and_markup_stays_text(open_report):
    page = open_report(extras=Extras(rephrasing=True))
    assert listed(page) == [ROWS[3]["text"], ROWS[2]["text"], MARKUP]
    assert page.locator("mark").all_text_contents() == ["kill you", "idiot", "crap"]
    assert page.locator(".author").all_text_contents() == ["dee", "ann", "<b>bob</b>"]
    assert "friend" in page.locator(".rephrased").text_content()
    assert page.title() == "<i>$may.jsonl: unbarb report"


def test_a_card_has_the_rephrasers_notice(open_report):
    page = open_report([{"text": "idiot, at length"}], extras=Extras(rephrasing=True))
    expect(page.locator(".comment")).to_contain_text("There was not time.")


def test_the_order_and_the_category_are_the_detectors_own(open_report):
    class Contrary(FakeDetector):
        def analyze(self, text):
            analysis = super().analyze(text)
            return replace(analysis, category="other", severity=0.99) if "crap" in text else analysis

    texts = ["idiot", "send nudes", "crap", "idiot, I will kill you"]
    page = open_report([{"text": text} for text in texts], detector=Contrary())
    assert listed(page) == [texts[2], texts[3], texts[1], texts[0]]
    assert page.locator(".tag").all_text_contents() == ["Other", "Threat", "Sexual harassment", "Insult"]
    page.locator("#category").select_option("sexual")
    assert listed(page) == ["send nudes"]


def test_quoted_abuse_is_listed_and_not_held_against_the_writer(open_report):
    rows = [{"text": "> you idiot\nPlease stop.", "author": "ann"}, {"text": "idiot", "author": "bob"}]
    page = open_report(rows)
    assert listed(page) == ["idiot"]
    assert page.locator("#authors bdi").all_text_contents() == ["bob"]
    page.get_by_role("button", name="1 quoting abuse").click()
    assert listed(page) == [rows[0]["text"]]
    assert page.locator("mark.quoted").all_text_contents() == ["idiot"]


def test_the_overview_counts_and_leads_to_the_comments(open_report):
    page = open_report()
    totals = ["5 comments", "3 flagged (60.0%)", "1 possible threat", "1 not in English", "1 not checked"]
    assert page.locator(".total").all_text_contents() == totals
    assert "Line 6: It has no 'text' field." in page.locator("details").first.text_content()
    page.get_by_role("button", name="0% to 5%: 2 comments").click()
    assert listed(page) == [ROWS[0]["text"], ROWS[4]["text"]]
    page.get_by_role("button", name="1 not in English").click()
    assert listed(page) == [ROWS[4]["text"]]
    page.locator("#categories").get_by_text("Profanity").click()
    assert listed(page) == [MARKUP]


def test_each_language_is_named_and_one_that_is_not_read_has_no_score(open_report):
    texts = ["Hola idiot", "Merhaba idiot", "Merhaba", "Hello. Merhaba", "Hello"]
    page = open_report([{"text": text} for text in texts])
    expect(page.locator("#notices")).to_contain_text("The scan read English and Spanish.")
    page.get_by_role("button", name="3 not in English").click()
    page.reload()
    expect(page.locator(".comment .text")).to_have_text(texts[:3])
    assert [each.get_attribute("lang") for each in page.locator(".text").all()] == ["es", "tr", "tr"]
    assert page.locator(".comment").first.locator(".tag").all_text_contents() == ["Insult", "Spanish"]

    page.get_by_role("button", name="3 not checked").click()
    assert listed(page) == texts[1:4]
    assert page.locator(".score").all_text_contents() == ["95%", "?", "?"]
    assert [card.locator(".tag").all_text_contents() for card in page.locator(".comment").all()] == [
        ["Insult", "Turkish", "Not fully checked"],
        ["Turkish", "Not checked"],
        ["Not checked"],
    ]


def test_search_and_filters(open_report):
    page = open_report()
    page.get_by_label("Search").fill("THAT'S")
    assert listed(page) == []
    page.get_by_role("button", name="Look in all comments").click()
    assert listed(page) == [ROWS[0]["text"]]
    page.get_by_label("Search").fill("1+1 ann")
    assert listed(page) == [ROWS[2]["text"]]
    page.locator(".author").click()
    page.locator("#order").select_option("file")
    assert listed(page) == [ROWS[0]["text"], ROWS[2]["text"]]
    assert [link.get_attribute("href") for link in page.get_by_role("link").all()] == [ROWS[2]["url"]]


def test_decisions_survive_a_reload_and_export_as_text(open_report):
    page = open_report()
    choice(page, 1, "Remove").click()
    choice(page, 2, "Keep").click()
    choice(page, 0, "Keep").click(click_count=2)
    page.reload()
    expect(choice(page, 1, "Remove")).to_have_attribute("aria-pressed", "true")
    page.locator("#decision").select_option("undecided")
    assert listed(page) == [ROWS[3]["text"]]
    with export(page).open(encoding="utf-8-sig", newline="") as file:
        exported = [(row["decision"], row["id"], row["text"]) for row in csv.DictReader(file)]
    assert exported == [("keep", "b", MARKUP), ("remove", "c", "'" + ROWS[2]["text"])]


def test_decisions_follow_the_comments_across_tabs_and_scans(open_report):
    first, again = open_report(), open_report()
    choice(first, 0, "Remove").click()
    for page in (first, again):
        expect(page.locator("#decided")).to_contain_text("1 to remove", timeout=30_000)
    assert "1 to remove" in open_report(ROWS[1:]).locator("#decided").text_content()


def test_a_browser_that_stores_nothing_warns_and_still_works(open_report):
    page = open_report(before="Storage.prototype.setItem = () => { throw new Error('full'); }")
    choice(page, 0, "Remove").click()
    choice(page, 1, "Remove").click()
    expect(page.get_by_role("alert")).to_contain_text("not saving")
    expect(page.locator("#decided")).to_contain_text("2 to remove")


def test_undoing_a_bulk_that_filled_the_storage_makes_room_again(open_report):
    small_storage = """const store = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
          if (value.length > 1000) throw new Error('full');
          store.call(this, key, value);
        };"""
    page = open_report([{"text": f"idiot {n}"} for n in range(100)], before=small_storage)
    page.get_by_role("button", name="Remove them").click()
    page.get_by_role("button", name="Yes, remove").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_long_list_by_keyboard_and_in_bulk(open_report):
    page = open_report([{"text": f"idiot {n}"} for n in range(2500)])
    assert len(listed(page)) == 50
    page.locator(".comment").last.focus()
    page.keyboard.press("1")
    page.keyboard.press("2")
    assert page.locator(".comment:focus .text").text_content() == "idiot 51"
    page.get_by_role("button", name="Remove them").click()
    page.get_by_role("button", name="Yes, remove 2,498").click()
    expect(page.locator("#decided")).to_contain_text("1 to keep, 2,499 to remove")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#decided")).to_contain_text("1 to keep, 1 to remove")


def test_a_long_comment_is_folded_around_its_marks(open_report):
    text = "😀 word " * 500 + "idiot"
    page = open_report([{"text": text}])
    assert len(listed(page)[0]) < 500
    page.get_by_role("button", name="more characters").click()
    assert listed(page) == [text]


def test_past_its_room_the_report_still_lists_every_flagged_comment(open_report, monkeypatch):
    monkeypatch.setattr("unbarb.moderate.report.writer.ROOM_FOR_UNFLAGGED", 1)
    page = open_report()
    assert len(listed(page)) == 3
    assert "but not listed: 1" in page.locator("#notices").text_content()


def test_an_engine_with_no_categories_claims_no_count_of_threats(open_report):
    class Plain(FakeDetector):
        def analyze(self, text):
            return replace(super().analyze(text), categories={}, category=None)

    page = open_report(detector=Plain())
    assert len(listed(page)) == 3
    assert "threat" not in page.locator("#totals").text_content()


def test_a_card_has_its_date_and_the_comment_that_it_answers(open_report):
    page = open_report((EXPORTS / "reddit_thread.json").read_bytes(), name="thread.json")
    card = page.locator(".comment").first
    assert card.locator(".date").text_content().startswith(("Mar 4, 2025", "Mar 3, 2025", "Mar 5, 2025"))
    assert card.locator(".parent").text_content().startswith("In reply to oskar_pine:Thanks! Is the north")
    page.locator("#show").select_option("all")
    page.locator("#order").select_option("newest")
    assert listed(page)[0].startswith("I walked it")
    page.locator("#author").select_option("juniper_k")
    assert len(listed(page)) == 1


def test_a_nested_reply_with_no_id_has_its_parent(open_report):
    page = open_report([{"text": "Hello there", "replies": [{"text": "idiot"}]}])
    assert page.locator(".parent-text").all_text_contents() == ["Hello there"]


def test_search_shows_its_hits_and_what_the_filter_hides(open_report):
    long = "😀 word " * 300 + "needle" + " word" * 300 + " an idiot"
    page = open_report([{"text": long}, {"text": "A Needle, an idea"}, {"text": "needle"}])
    page.get_by_label("Search").fill("needle id")
    assert page.locator(".hit").all_text_contents() == ["needle", "id"]
    assert page.locator("mark").all_text_contents() == ["idiot"]
    expect(page.locator("#outside")).to_contain_text("1 more outside this filter")
    page.get_by_role("button", name="Look in all comments").click()
    assert len(listed(page)) == 2
    expect(page.locator("#outside")).to_be_hidden()


def test_the_place_is_kept_across_a_reload(open_report):
    page = open_report([{"text": f"idiot {n}"} for n in range(200)])
    page.locator("#decision").select_option("undecided")
    page.get_by_label("Blur").check()
    page.get_by_role("button", name="Next").click()
    for key in "j" * 20 + "22":
        page.keyboard.press(key)
    page.reload()
    expect(page.locator(".comment:focus .text")).to_have_text("idiot 72")
    expect(page.locator(".comment:focus")).to_be_in_viewport()
    expect(page.locator("#count")).to_have_text("198 comments")
    expect(page.locator("body")).to_have_class("blurred")


def test_a_key_never_decides_a_card_that_is_off_screen(open_report):
    page = open_report([{"text": f"idiot {n}"} for n in range(50)])
    page.keyboard.press("j")
    page.evaluate("scrollTo(0, 2500)")
    page.keyboard.press("2")
    expect(page.locator("#decided")).to_contain_text("0 to remove")
    expect(page.locator(".comment:focus")).to_be_in_viewport()
    page.keyboard.press("2")
    expect(page.locator("#decided")).to_contain_text("1 to remove")


def test_a_bulk_decision_asks_first_and_is_undone_without_later_ones(open_report):
    page = open_report()
    page.get_by_role("button", name="Remove them").click()
    page.keyboard.press("Enter")
    expect(page.locator("#decided")).to_contain_text("0 to remove")
    page.get_by_role("button", name="Remove them").click()
    page.get_by_role("button", name="Yes, remove 3").click()
    choice(page, 0, "Keep").click()
    page.locator("#show").select_option("unflagged")
    page.get_by_role("button", name="Keep them").click()
    page.get_by_role("button", name="Yes, keep 2").click()
    page.reload()
    page.locator("#bulks li", has_text="2 comments set to remove").get_by_role("button").click()
    expect(page.locator("#decided")).to_contain_text("3 to keep, 0 to remove")
