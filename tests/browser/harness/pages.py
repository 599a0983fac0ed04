"""Small forum pages, and reading what the extension has drawn on them, in either browser."""

import time

TIMEOUT = 45
NAMES = ["maple", "Oriel", "tkachenko", "june_b", "Rafi", "halcyon"]

RANGES = """
const ranges = [...CSS.highlights].filter(([name]) => /^unbarb-(?!draft|rephrased)/.test(name))
  .flatMap(([name, highlight]) => [...highlight].map((range) => ({look: name.slice(7), range})));
"""


def document(body, head=""):
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>A thread</title>{head}</head>'
        f'<body style="font: 16px/1.5 sans-serif; max-width: 44em; margin: 1em auto">{body}</body></html>'
    )


def comment(html, number=0):
    return (
        f'<div class="comment" id="c{number}"><div class="comment-meta">'
        f'<a class="author" href="/u/{number}">{NAMES[number % len(NAMES)]}</a> '
        "<time>2 hours ago</time></div>"
        f'<div class="comment-body" id="body{number}">{html}</div></div>'
    )


def thread(*comments, extra="", head=""):
    """A forum page. The body of the nth comment is #body{n}, and the list is #comments."""
    listed = "".join(comment(html, number) for number, html in enumerate(comments))
    return document(f'<h1>A thread</h1><section id="comments">{listed}</section>{extra}', head)


def run(page, script, argument=None):
    """Runs a function body in a Playwright page or frame, or a Selenium driver; it sees `argument`."""
    if hasattr(page, "execute_script"):
        return page.execute_script(f"const argument = arguments[0]; {script}", argument)
    return page.evaluate(f"(argument) => {{ {script} }}", argument)


def wait_until(condition, describe=None, timeout=TIMEOUT):
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Timed out. {describe() if describe else ''}"
        time.sleep(0.1)
    return value


def looks(page):
    """Every mark, as (look, text)."""
    found = run(page, RANGES + "return ranges.map(({look, range}) => [look, range.toString()]);")
    return [tuple(mark) for mark in found]


def marked(page, look=None):
    return [text for its_look, text in looks(page) if look in (None, its_look)]


def wait_for_marks(page, words, look=None):
    """Waits until each of the words lies inside a mark."""
    wait_until(
        lambda: all(any(word in text for text in marked(page, look)) for word in words),
        lambda: f"Wanted {words} as {look or 'any look'}; marked: {looks(page)}",
    )


def click_mark(page, word):
    """A real click on the first line of the mark that holds the word."""
    wait_for_marks(page, [word])
    x, y = run(
        page,
        RANGES
        + """
        const {range} = ranges.find(({range}) => range.toString().includes(argument));
        range.startContainer.parentElement?.scrollIntoView({block: "nearest"});
        const box = range.getClientRects()[0];
        return [box.left + box.width / 2, box.top + box.height / 2];
        """,
        word,
    )
    if hasattr(page, "execute_script"):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(page)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()
    else:
        page.mouse.click(x, y)
