"""Files that do not say which encoding they have."""

import pytest

from tests.moderate.fakes import read, texts

ENGLISH = "Thanks for the tip about the trail."
MEGABYTE = ("x" * 999 + "\n") * 1100


@pytest.mark.parametrize("before", [0, 1, 30])
@pytest.mark.parametrize("sound", ["it’s fine 😀", "café", "Спасибо"])
@pytest.mark.parametrize("damaged", [b"caf\xe9", b"cut \xf0\x9f\x98"])
def test_a_damaged_row_of_utf8_costs_only_itself(before, sound, damaged):
    rows, _ = read(("text\n" + f"{sound}\n" * before).encode() + damaged + f"\n{sound}\n".encode())
    assert [row.text for row in rows] == [*[sound] * before, "", sound]
    assert "not valid utf-8" in rows[before].problem


@pytest.mark.parametrize("beginning", ["", MEGABYTE], ids=["soon", "late"])
def test_utf8_in_a_file_that_was_taken_for_a_code_page_is_not_garbled(beginning):
    data = ("text\ncafé\nJosé\nnaïve\n" + beginning).encode("cp1252") + "it’s 🖕\n".encode()
    rows, _ = read(data)
    assert (rows[0].text, "--encoding utf-8" in rows[-1].problem) == ("café", True)
    assert read(data, encoding="utf-8")[0][-1].text == "it’s 🖕"
    assert texts(data, encoding="cp1252")[-1].startswith("itâ€™s")


@pytest.mark.parametrize("around", [[], [ENGLISH] * 300], ids=["alone", "among English"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "cp1251") for text in ("Иван", "Ты дурак, and it’s “fine”", "Спасибо за статью")),
        *((text, "cp1252") for text in ("café", "José", "déjà vu", "è vero", "Zoë Müller", "voilà………")),
        *((text, "cp1252") for text in ("it’s £5 – naïve señor", "“CAFÉ”", "„groß“", "ouééé “é”")),
        *((text, "cp1252") for text in ("äöü", "Grüße äöüß", "æøå", "áéíóú")),
        ("こんにちは、元気ですか", "cp932"),
        ("안녕하세요 반갑습니다", "cp949"),
        ("这篇文章写得很好", "gb18030"),
    ],
)
def test_a_code_page_is_recognised(text, encoding, around):
    comments = [*around, text, *around]
    assert texts("\n".join(["text", *comments]).encode(encoding)) == comments


def test_utf8_that_first_shows_late_in_a_file():
    assert texts(f"text\n{MEGABYTE}café 😀\n")[-1] == "café 😀"


def test_utf8_whose_first_accent_straddles_the_first_megabyte():
    assert texts(f"text\n{MEGABYTE}"[: 2**20 - 1] + "é\n")[-1].endswith("xé")
