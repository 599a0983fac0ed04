"""What a page cannot read, and what a private window does not keep."""

import pytest

from tests.browser.editors.user import user_of
from tests.browser.harness.pages import click_mark, marked, run, thread, wait_for_marks, wait_until

PRYING = """<script>
  window.caught = [];
  const own = Object.getOwnPropertyDescriptor(ShadowRoot.prototype, "adoptedStyleSheets");
  Object.defineProperty(ShadowRoot.prototype, "adoptedStyleSheets", {
    get() { caught.push(this); return own.get.call(this) },
    set(sheets) { caught.push(this); own.set.call(this, sheets) },
  });
  for (const type of ["click", "focusin"]) {
    addEventListener(type, (event) => caught.push(...event.composedPath().filter((node) => node.host)), true);
  }
  const shadowRoot = Object.getOwnPropertyDescriptor(Element.prototype, "shadowRoot").get;
  window.pry = () => [...document.querySelectorAll("unbarb-overlay")].map((host) => shadowRoot.call(host));
</script>"""


def test_a_page_cannot_read_the_card_the_rephrase_or_the_writing_panel(either, words):
    page = either.open(thread("You idiot.", "Thanks.", head=PRYING, extra="<textarea id=draft></textarea>"))
    user = user_of(page)
    click_mark(page, "idiot")
    user.sees("ins", "friend")
    assert run(page, "return pry()") == [None]
    user.clicks("Show in place")
    user.clicks_on_page("draft")
    user.types("What an idiot.")
    user.clicks("Rephrase")
    user.sees("ins", "friend")
    assert run(page, "return [pry(), caught.length]") == [[None, None], 0]
    assert "friend" not in run(page, "return document.documentElement.outerHTML + document.body.innerText")


def test_the_script_in_the_pages_world_does_not_give_away_the_address_of_this_install(firefox):
    """Firefox makes one up for each install, so it would tell one user from another."""
    page = firefox.open(thread("Thanks."))
    stacks = run(
        page,
        """const stacks = [];
        addEventListener("error", ({filename, error}) => stacks.push(`${filename} ${error?.stack}`));
        Object.defineProperty(c0, "CodeMirror", {get: () => void stacks.push(new Error().stack)});
        for (const detail of ['{"name": "text"}', "{"]) {
          c0.dispatchEvent(new CustomEvent("unbarb-call", {detail}));
        }
        return stacks""",
    )
    assert stacks and not [stack for stack in stacks if "moz-extension" in stack]


@pytest.fixture
def private_window(firefox):
    """Opens the page that is being served in a new private window, and goes there."""
    driver, opened = firefox.driver, []

    def open_window():
        before = set(driver.window_handles)
        create = "return browser.windows.create({incognito: true, url: argument}).then(() => null)"
        firefox.in_extension(create, f"{firefox.site.url}/thread")
        opened.extend(wait_until(lambda: set(driver.window_handles) - before))
        driver.switch_to.window(opened[-1])
        # It starts blank, and a script that runs as it navigates gets no answer.
        wait_until(lambda: driver.execute_script("return document.querySelector('#comments') !== null"))
        return opened[-1]

    yield open_window
    for window in set(opened) & set(driver.window_handles):
        driver.switch_to.window(window)
        driver.close()
    driver.switch_to.window(firefox.tab)


def test_a_change_in_a_private_window_stays_there_and_goes_with_it(firefox, words, private_window):
    page = firefox.open(thread("You idiot.", "What a moron."))
    wait_for_marks(page, ["idiot", "moron"])
    private = private_window()
    click_mark(page, "idiot")
    user_of(page).clicks("Allow “idiot”")
    wait_until(lambda: marked(page) == ["moron"])
    assert "idiot" not in firefox.in_extension("return browser.storage.local.get().then(JSON.stringify)")

    page.switch_to.window(firefox.tab)
    page.refresh()
    wait_for_marks(page, ["idiot", "moron"])

    page.switch_to.window(private)
    page.close()
    page.switch_to.window(firefox.tab)
    in_memory = "return browser.storage.session.get().then(JSON.stringify)"
    wait_until(lambda: "idiot" not in firefox.in_extension(in_memory))
    private_window()
    wait_for_marks(page, ["idiot", "moron"])
