"""Fetches the data sets whose originals have a plain URL, into the layout that training reads."""

import csv
import gzip
import io
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

from unbarb.errors import UnbarbError

GITHUB = "https://raw.githubusercontent.com"
_SPANS = "ipavlopoulos/toxic_spans/master"
_DAVIDSON = "t-davidson/hate-speech-and-offensive-language/master"


def _json_lines(rows: Iterable[dict[str, Any]]) -> bytes:
    return gzip.compress("".join(json.dumps(row) + "\n" for row in rows).encode(), mtime=0)


def _table(content: bytes) -> Iterable[dict[str, str]]:
    return csv.DictReader(io.StringIO(content.decode(), newline=""))


def _davidson(content: bytes) -> bytes:
    return _json_lines({"text": row["tweet"], "label": int(row["class"] != "2")} for row in _table(content))


def _hatexplain(content: bytes) -> bytes:
    def rows() -> Iterator[dict[str, Any]]:
        for post in json.loads(content).values():
            votes = [annotator["label"] for annotator in post["annotators"]]
            if votes.count(label := max(votes, key=votes.count)) > 1:
                yield {
                    "text": " ".join(post["post_tokens"]),
                    "label": int(label != "normal"),
                    "orig_label": label,
                }

    return _json_lines(rows())


def _word_list(content: bytes) -> bytes:
    return _json_lines({"text": line} for line in content.decode().splitlines() if line)


def _ngrams(content: bytes) -> bytes:
    return _json_lines({"text": row["ngram"]} for row in _table(content))


class Original(NamedTuple):
    path: str  # under the host
    convert: Callable[[bytes], bytes] = bytes


ORIGINALS = {
    **{
        f"toxic_spans/tsd_{split}.csv": Original(f"{_SPANS}/SemEval2021/data/tsd_{split}.csv")
        for split in ("train", "trial", "test")
    },
    **{
        f"toxic_spans/{name}.csv": Original(f"{_SPANS}/data/{name}.csv")
        for name in ("comments", "annotations", "spans")
    },
    "paradetox/paradetox.tsv": Original("s-nlp/paradetox/main/paradetox/paradetox.tsv"),
    "eval/hatecheck.csv": Original("paul-rottger/hatecheck-data/main/test_suite_cases.csv"),
    "posts/davidson.jsonl.gz": Original(f"{_DAVIDSON}/data/labeled_data.csv", _davidson),
    "posts/hatexplain.jsonl.gz": Original("hate-alert/HateXplain/master/Data/dataset.json", _hatexplain),
    "lexicons/davidson_ngrams.jsonl.gz": Original(f"{_DAVIDSON}/lexicons/refined_ngram_dict.csv", _ngrams),
    "lexicons/ldnoobw_en.jsonl.gz": Original(
        "LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words/master/en", _word_list
    ),
}


def download(data: Path, host: str = GITHUB) -> Iterator[Path]:
    """Yields each file as it is written. Files already there are kept, so a second run carries on."""
    for name, original in ORIGINALS.items():
        target = data / name
        if target.exists():
            continue
        url = f"{host.rstrip('/')}/{original.path}"
        try:
            with urlopen(url, timeout=60) as reply:
                content = original.convert(reply.read())
        except (OSError, ValueError, KeyError) as error:
            raise UnbarbError(
                f"Could not get {name} from {url}: {error}. Run the command again, or see docs/data.md."
            ) from error
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f"{target.name}.partial")
        partial.write_bytes(content)
        yield partial.replace(target)
