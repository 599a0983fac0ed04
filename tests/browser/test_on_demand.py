"""After `unbarb extension` alone, the browsers start the server, and only that server gets their text."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.editors.user import user_of
from tests.browser.harness.chromium import start_chromium
from tests.browser.harness.firefox import start_firefox
from tests.browser.harness.pages import TIMEOUT, comment, marked, run, thread, wait_for_marks, wait_until
from tests.browser.harness.programs import DEFAULT_PORT, store_copy
from tests.browser.harness.stand_in import FORGED_WORD, stand_in
from tests.installation import installed
from tests.server.fakes import fake_app, port_of
from unbarb.install.probe import is_listening

RUDE, RUDER, CIVIL = "You are an idiot.", "You are a moron.", f"{FORGED_WORD} for the detailed answer."

expect.set_options(timeout=TIMEOUT * 1000)


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("a home")) as installation:
        yield installation


@pytest.fixture(scope="module")
def own_chromium(playwright, user):
    with start_chromium(
        playwright, DEFAULT_PORT, user.extension, user.chromium_profile, env=user.env
    ) as browser:
        browser.stop_polling()
        yield browser


@pytest.fixture(scope="module")
def own_firefox(user):
    with start_firefox(DEFAULT_PORT, user.extension, user.env) as browser:
        yield browser


@pytest.fixture(params=["own_chromium", "own_firefox"])
def own(request):
    browser = request.getfixturevalue(request.param)
    yield browser
    browser.reset()


def add_comments(page, *texts):
    html = "".join(comment(text, 10 + number) for number, text in enumerate(texts))
    run(page, "comments.insertAdjacentHTML('beforeend', argument)", html)


def assert_no_text_in(heard):
    assert not [word for word in (b"idiot", b"moron", b"detailed", b"texts") if word in b"".join(heard)]


def test_marks_come_with_no_server_and_resume_when_a_stand_in_replaces_it_between_requests(own, user):
    user.kill_processes()
    page = own.open(thread(RUDE))
    wait_for_marks(page, ["idiot"])

    port = user.port
    user.kill_processes()
    wait_until(lambda: not is_listening(port))
    with stand_in(port) as (_, heard):
        add_comments(page, RUDER, CIVIL)
        wait_for_marks(page, ["idiot", "moron"])
    assert any(request.startswith(b"/sealed/analyze") for request in heard), "It was not between requests."
    assert_no_text_in(heard)
    assert FORGED_WORD not in marked(page)


def test_a_stand_in_that_had_the_port_first_is_passed_over(own):
    with stand_in() as (port, heard):
        own.configure(port=port)
        page = own.open(thread(RUDE, CIVIL))
        wait_for_marks(page, ["idiot"])
    assert {request.partition(b"?")[0] for request in heard} == {b"/sealed/health"}
    assert FORGED_WORD not in marked(page)


def test_two_browsers_share_one_server(own_chromium, own_firefox, user):
    user.kill_processes()
    for page in [own_chromium.open(thread(RUDE)), own_firefox.open(thread(RUDE))]:
        wait_for_marks(page, ["idiot"])
    assert len(user.servers()) == 1
    own_chromium.reset()
    own_firefox.reset()


def test_a_hanging_server_that_the_browser_started_is_not_said_to_be_on_the_chosen_port(own_chromium, user):
    wait_for_marks(own_chromium.open(thread(RUDE)), ["idiot"])
    (server,) = user.servers()
    server.suspend()
    try:
        own_chromium.control.goto(f"{own_chromium.origin}/options/options.html")
        expect(own_chromium.control.get_by_text("The server is slow to answer")).to_be_visible()
    finally:
        server.resume()
        own_chromium.stop_polling()
        own_chromium.reset()


def test_a_page_cannot_fetch_the_secret(own):
    page = own.open(thread(CIVIL))
    paths = ["shared/settings.js", "background/introduction.json", "shared/..%2fbackground/introduction.json"]
    read = "(address) => fetch(address).then((reply) => reply.text(), () => '')"
    script, *others = run(
        page, f"return Promise.all(argument.map({read}))", [f"{own.origin}/{p}" for p in paths]
    )
    assert "SETTINGS_FORMAT" in script
    assert not any("secret" in text for text in others)


def test_with_no_host_a_stand_in_gets_no_text_and_the_user_is_told(either):
    with stand_in() as (port, heard):
        either.configure(mode="blur", port=port)
        user_of(either.open(thread(RUDE))).sees(".veil-notice", "has not proved to be your unbarb")
    assert heard
    assert_no_text_in(heard)


def test_a_server_with_a_token_is_used(chromium):
    with port_of(fake_app(token="s3cret")) as port:
        chromium.configure(port=port)
        wait_for_marks(chromium.open(thread(RUDE)), ["idiot"])


def test_a_copy_from_a_store_is_paired_with_a_code_and_then_starts_the_server(playwright, user, tmp_path):
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "NativeMessagingHosts").symlink_to(user.chromium_profile / "NativeMessagingHosts")
    with (
        start_chromium(playwright, DEFAULT_PORT, store_copy(tmp_path), profile, env=user.env) as browser,
        subprocess.Popen([*user.command, "pair"], env=user.env, stdout=subprocess.PIPE, text=True) as pairing,
    ):
        try:
            options, code = browser.control, pairing.stdout.readline().strip()
            expect(options.locator("#server-chip")).to_have_text("Not paired")
            field = options.get_by_label("Pairing code")
            field.fill(("3" if code[0] == "2" else "2") + code[1:])
            field.press("Enter")
            expect(options.locator("#code-error")).to_contain_text("mistyped")
            field.fill(code.lower())
            field.press("Enter")
            assert pairing.wait(TIMEOUT) == 0
            wait_for_marks(browser.open(thread(RUDE)), ["idiot"])
            assert (user.data / "secret").read_text() not in str(browser.stored())
        finally:
            pairing.kill()
