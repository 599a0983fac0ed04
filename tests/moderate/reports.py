"""Comments for a report, and ways to look at it."""

from pathlib import Path

MARKUP = '</script><script>document.title="ran"</script><!--<img src=x onerror="document.title=1"> crap'
ROWS = [
    {"id": "a", "text": "Thanks, that’s it", "author": "ann", "url": "javascript:document.title='ran'"},
    {"id": "b", "text": MARKUP, "author": "<b>bob</b>"},
    {"id": "c", "text": '=1+1 😀😀 you "idiot"', "author": "ann", "url": "https://forum.example/t/3"},
    {"id": "d", "text": "I will kill you", "author": "dee"},
    {"id": "e", "text": "Merhaba, günaydın", "author": "eva"},
    {"id": "f"},
]


def listed(page):
    return page.locator(".comment .text").all_text_contents()


def choice(page, index, name):
    return page.locator(".comment").nth(index).get_by_role("button", name=name)


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export decisions").click()
    return Path(download.value.path())


def undecided(page):
    page.locator("#show").select_option("all")
    page.locator("#decision").select_option("undecided")
    return listed(page)
