"""Converts the data sets in languages other than English. Each row names its language in `lang`."""

import html
import re
from collections.abc import Iterable

from unbarb_training.data.download import formats
from unbarb_training.data.download.formats import Row
from unbarb_training.data.download.texts import distinct, masked

# In the order of their originals.
HATECHECK_NAMES = {
    "de": "german",
    "es": "spanish",
    "fr": "french",
    "it": "italian",
    "nl": "dutch",
    "pl": "polish",
    "pt": "portuguese",
}
TEXTDETOX_CODES = ("de", "es", "ru")
_TOLDBR_KINDS = ("homophobia", "obscene", "insult", "racism", "misogyny", "xenophobia")
_TOLDBR_RATERS = 3
_VK_MENTION = re.compile(r"\[(?:id|club)\d+\|[^\]]*\]")


def _posts(code: str, rows: Iterable[Row]) -> list[Row]:
    return distinct({**row, "text": masked(row["text"]), "lang": code} for row in rows)


def germeval18(tweets: bytes) -> list[Row]:
    """The file is split at tabs and not read as a table, because its quotation marks are the tweets' own."""
    labels = {"OTHER": 0, "OFFENSE": 1}

    def post(tweet: str, coarse: str, fine: str) -> Row:
        return {
            "text": html.unescape(tweet).replace("|LBR|", "\n"),
            "label": labels[coarse],
            "orig_label": fine,
        }

    return _posts("de", (post(*line.rsplit("\t", 2)) for line in formats.lines(tweets) if line))


def germeval21(train: bytes, test: bytes) -> list[Row]:
    rows = formats.table(train, test)
    return _posts("de", ({"text": row["comment_text"], "label": int(row["Sub1_Toxic"])} for row in rows))


def gahd(entries: bytes) -> list[Row]:
    return _posts("de", ({"text": row["text"], "label": int(row["label"])} for row in formats.table(entries)))


def offendes(comments: bytes) -> list[Row]:
    """Swearing that offends nobody (NOE) has no label."""
    labels: dict[str, Row] = {"NO": {"label": 0}, "NOE": {}, "OFP": {"label": 1}, "OFG": {"label": 1}}
    rows = formats.table(comments, delimiter="\t")
    return _posts(
        "es", ({"text": r["comment"], **labels[r["label"]], "orig_label": r["label"]} for r in rows)
    )


def toldbr(tweets: bytes) -> list[Row]:
    """A tweet is toxic if most raters saw one kind of toxicity in it, and clean if none saw any."""

    def post(row: Row) -> Row:
        votes = {kind: count for kind in _TOLDBR_KINDS if (count := int(float(row[kind])))}
        most = max(votes.values(), default=0)
        label = {} if most == 1 else {"label": int(most > 1)}
        return {"text": row["text"], **label, "score": round(most / _TOLDBR_RATERS, 3), "attrs": votes}

    return _posts("pt", map(post, formats.table(tweets)))


def mlma(archive: bytes) -> list[Row]:
    """A tweet that was called both normal and hostile has no label."""

    def post(row: Row) -> Row:
        hostile = {kind != "normal" for kind in row["sentiment"].split("_")}
        label = {"label": int(any(hostile))} if len(hostile) == 1 else {}
        return {"text": row["tweet"], **label, "orig_label": row["sentiment"]}

    french = formats.zip_member(archive, "hate_speech_mlma/fr_dataset.csv")
    return _posts("fr", map(post, formats.table(french)))


def vk(comments: bytes) -> list[Row]:
    def post(row: Row) -> Row:
        return {
            "text": _VK_MENTION.sub("@USER", row["comments"]),
            "label": int(row["toxicity"]),
            "attrs": {"distorted": int(row["distortion"])},
        }

    return _posts("ru", map(post, formats.table(comments, delimiter="\t")))


def russe_detox(train: bytes, dev: bytes) -> list[Row]:
    """A row for each of a comment's rewrites, of which it has up to three."""
    pairs = dict.fromkeys(
        (masked(row["toxic_comment"]), civil)
        for row in formats.table(train, dev, delimiter="\t")
        for number in (1, 2, 3)
        if (civil := masked(row[f"neutral_comment{number}"] or ""))
    )
    return [{"toxic": toxic, "civil": civil, "lang": "ru"} for toxic, civil in pairs]


def hatecheck(*suites: bytes) -> list[Row]:
    labels = {"non-hateful": 0, "hateful": 1}
    return [
        {
            "text": row["test_case"].strip(),
            "label": labels[row["label_gold"]],
            "functionality": row["functionality"],
            "lang": code,
        }
        for code, suite in zip(HATECHECK_NAMES, suites, strict=True)
        for row in formats.table(suite)
    ]


def textdetox(*tables: bytes) -> list[Row]:
    return [
        {"toxic": masked(row["toxic_sentence"]), "civil": masked(row["neutral_sentence"]), "lang": code}
        for code, table in zip(TEXTDETOX_CODES, tables, strict=True)
        for row in formats.parquet(table, columns=["toxic_sentence", "neutral_sentence"])
    ]
