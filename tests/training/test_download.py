"""`unbarb-train download`, against a local server with made-up files in the publishers' shapes."""

import io
import json
import random
import re
import shutil
import socket
import sys
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import py7zr
import pyarrow
import pyarrow.parquet
import pytest
from click.testing import CliRunner

from unbarb_training.cli import main
from unbarb_training.data import languages, written
from unbarb_training.data.download import news
from unbarb_training.data.download.catalogue import DATA_SETS, GITHUB
from unbarb_training.data.download.command import HOSTS
from unbarb_training.data.files import read_rows

DATA_SET_OF = {file: data_set for data_set in DATA_SETS for file in data_set.files}
NEWS, EDOS = "posts/civil_comments.jsonl.gz", "posts/edos.jsonl.gz"
ON_REQUEST = "eval/paradetox_test.jsonl.gz"


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def parquet(rows):
    table = pyarrow.Table.from_pylist(rows)
    narrow = [(f.name, pyarrow.float32() if f.type == pyarrow.float64() else f.type) for f in table.schema]
    return saved(lambda file: pyarrow.parquet.write_table(table.cast(pyarrow.schema(narrow)), file))


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book.save)


def zipped(members, kind=zipfile.ZipFile):
    file = io.BytesIO()
    with kind(file, "w") as archive:
        for name, text in members.items():
            archive.writestr(*((name, text) if kind is zipfile.ZipFile else (text, name)))
    return file.getvalue()


def tarred(compression, members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=f"w:{compression}") as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return file.getvalue()


def json_lines(key, *values):
    return "".join(json.dumps({key: value}) + "\n" for value in values)


def toxichat(reply, label):
    turns = [{"text": " Title: Soup ", "offense_label": "Safe"}, {"text": reply, "offense_label": label}]
    return json_lines("reddit_thread", turns)


def rated(words, *labels):
    return {"post_tokens": words.split(), "annotators": [{"label": label} for label in labels]}


def utterance(name, text):
    return {"id": name, "root": "post", "text": text, "meta": {"subreddit": "soup"}}


def site(text):
    comments = (
        f'\ufeff<?xml version="1.0" encoding="utf-8"?><comments><row Id="1" Text="{text}" /></comments>'
    )
    return zipped({"Badges.xml": "<badges />", "Comments.xml": comments}, py7zr.SevenZipFile)


def news_shards():
    """A hundredth of the corpus. Each text states its toxicity, and the last shard repeats the first."""
    rng, rows = random.Random(1), []
    subtypes = ["severe_toxicity", "obscene", "threat", "insult", "identity_attack", "sexual_explicit"]
    for number in range(19_995):
        toxicity = rng.choices([0.0, 0.2, 0.7], [70, 22, 8])[0]
        text = f" {number} of {toxicity}\n@somebody {'Muslims' if number % 4 == 0 else 'buses'} "
        rows.append(
            {"text": text, "toxicity": toxicity, **{s: rng.choice([0.0, toxicity]) for s in subtypes}}
        )
    return [parquet(shard) for shard in (rows[:50], rows[50:9000], rows[9000:], rows[:50])]


def post(text, label, orig_label=None, **fields):
    return {"text": text, "label": label, **({"orig_label": orig_label} if orig_label else {}), **fields}


PARADETOX = "toxic\tneutral1\tneutral2\tneutral3\ndamn rain\train\t\t\n"
UNCHANGED = {
    **{f"toxic_spans/tsd_{s}.csv": f'spans,text\r\n"[0, 1]",{s}\r\n' for s in ("train", "trial", "test")},
    "toxic_spans/comments.csv": "comment_id,comment_text\n1,a clod\n",
    "toxic_spans/annotations.csv": "annotation,comment_id,worker,country,all toxic,not toxic\n0,1,2,X,0,0\n",
    "toxic_spans/spans.csv": "annotation,type,start,end\n0,Insult,2,6\n",
    "paradetox/paradetox.tsv": PARADETOX,
    "eval/hatecheck.csv": ",functionality,test_case\n0,profanity_nh,Damn it. \n",
}
DYNAHATE = ",text,label,split\n1,@somebody clods ,hate,train\n2,tea,nothate,dev\n3,labelled,hate,test\n"
SBIC = "offensiveYN,post,dataSource\n"
RUSSE = "toxic_comment\tneutral_comment1\tneutral_comment2\tneutral_comment3\n"
GERMEVAL = "comment_id,comment_text,Sub1_Toxic,Sub2_Engaging,Sub3_FactClaiming\n"
HATECHECK_CODES = ["de", "es", "fr", "it", "nl", "pl", "pt"]
TBO = ["id", "text", *(f"T{n} {part}" for n in range(1, 7) for part in ("Target", "Argument", "Harmful"))]

# By file: the originals in the order of their addresses, and the rows that they must give.
CONVERTED = {
    "posts/wikipedia_jigsaw": (
        [
            "id,comment_text,toxic,severe_toxic,obscene,threat,insult,identity_hate\n"
            'a,"You\nclod ",1,0,0,0,1,0\nb,Thanks @somebody,0,0,0,0,0,0\nc,crude,0,0,1,0,0,0\n'
        ],
        [post("You\nclod ", 1), post("Thanks @somebody", 0)],
    ),
    "posts/wikipedia_cat": (
        ["id,text,label,api,parent\n1, Fine. ,0,0.1,\n", "id,text,parent,label,api\n2,Clod,Why?,1,0.9\n"],
        [post(" Fine. ", 0), post("Clod", 1)],
    ),
    "posts/goemotions": (
        ["joy\nanger\nneutral", '"A ""treat"""\t0\te1\n', "Ugh\t1,2\te2\n", "Ugh\t0\te3\n"],
        [
            {"text": 'A "treat"', "emotions": ["joy"], "likely_benign": True},
            {"text": "Ugh", "emotions": ["anger", "neutral"], "likely_benign": False},
        ],
    ),
    "posts/impermium": (
        [
            "Insult,Date,Comment\n" + r'1,2012Z,"""@somebody\xa0caf\xe9 cl@d\n\u2019 ""x"""""',
            "Insult,Date,Comment,Usage\n"
            + r'0,,"""<b>It\\'
            + r"'s</b>\\nso\\xe2\\x80\\xa6 &amp; "
            + '""",Test',
        ],
        [post('@USER café cl@d\n’ "x"', 1), post("It's \nso… &", 0)],
    ),
    "posts/reddit_incivility": (
        ['comment,correction\n"\n&gt; clod\n",1\n[deleted],0\nAsk me@mail.example.org,0\n'],
        [post("> clod", 1), post("Ask user@example.com", 0)],
    ),
    "posts/toxichat": (
        [toxichat(" Clod. ", "Offensive"), toxichat(" Yum", "Safe"), toxichat("Yum", "Safe")],
        [post("Clod.", 1, "Offensive"), post("Yum", 0, "Safe")],
    ),
    "posts/cmv_adhominem": (
        [
            tarred(
                "bz2",
                {
                    "threads/1_ah_t1_a.json": json_lines("body", "Why?", "Clod. "),
                    "threads/._1_ah_t1_a.json": "\0",
                    "threads/2_delta_t1_b.json": json_lines("body", "True."),
                },
            )
        ],
        [
            post("Clod.", 1, "rule2"),
            post("True.", 0, "delta_thread"),
            {"text": "Why?", "orig_label": "before_attack"},
        ],
    ),
    "posts/conda_dota": (
        [
            'utterance,intentClass,slotTokens\nhi  [SEPA] noob,E,"hi (O), [SEPA] (SEPA), noob (T), "\n,O,\n',
            'utterance,intentClass,slotTokens\nez,I,"ez (S), "\n?,O,\n',
        ],
        [post("hi\nnoob", 1, "E", spans=[[3, 7]]), post("ez", 1, "I", spans=[]), post("?", 0, "O", spans=[])],
    ),
    "posts/convabuse": (
        [
            "user,is_abuse.1,is_abuse.0,is_abuse.-1,is_abuse.-2,is_abuse.-3\n"
            "clod,0,0,1,0,0\nhi,1,0,0,0,0\nclod,0,1,0,0,0\nclod,0,0,0,0,1\n"
        ],
        [post("clod", 1, score=0.667, attrs={"raters": 3}), post("hi", 0, score=0, attrs={"raters": 1})],
    ),
    "posts/davidson": (
        [',class,tweet\n0,2,"two\nlines &amp; @somebody"\n1,1,rude\n'],
        [post("two\nlines & @somebody", 0, "neither"), post("rude", 1, "offensive")],
    ),
    "posts/hatexplain": (
        [
            json.dumps(
                {
                    "1": rated("a b", "offensive", "normal", "normal"),
                    "2": rated("c", "normal", "offensive", "hatespeech"),
                    "3": rated("d", "hatespeech", "hatespeech", "normal"),
                }
            )
        ],
        [post("a b", 0, "normal"), post("d", 1, "hatespeech")],
    ),
    "posts/dynahate": ([DYNAHATE], [post("tea", 0)]),
    "posts/dynahate_more": ([DYNAHATE], [post("@USER clods", 1), post("labelled", 1)]),
    "posts/identity_templates": (
        ["template,toxicity,phrase\nverb_adj,nontoxic,hug tall\nverb_adj,toxic,hate tall\n"],
        [post("hug tall", 0, template="verb_adj"), post("hate tall", 1, template="verb_adj")],
    ),
    "posts/olid": (
        [
            'id\ttweet\tsubtask_a\tsubtask_b\tsubtask_c\n1\t"a ""b"" &amp; c"\tOFF\tUNT\tNULL\n'
            "2\td\tNOT\tNULL\tNULL\n",
            "id\ttweet\n3\te\n4\tf\n",
            "4,NOT\n3,OFF\n",
        ],
        [post('a "b" & c', 1, "OFF/UNT"), post("d", 0, "NOT"), post("e", 1, "OFF"), post("f", 0, "NOT")],
    ),
    "posts/tbo": (
        [
            workbook(
                TBO,
                [1, "Clods, a daft Clod", "x", "clod", "NO", "x", "daft clod", "yes", "x", "clods", "NO"],
                [2, "darn 100", "NULL", "dran", "NO", "NULL", 100, "NO"],
            )
        ],
        [
            post("Clods, a daft Clod", 1, "harmful", spans=[[0, 5], [9, 18]]),
            post("darn 100", 1, "offensive_not_harmful"),
        ],
    ),
    "posts/measuring_hate": (
        [
            parquet(
                [
                    {"text": text, "hate_speech_score": score, "annotator_id": 1}
                    for text, score in [
                        ("@user clods", 2.0),
                        ("@user clods", 2.0),
                        ("hm", 0.0),
                        ("hug", -3.0),
                    ]
                ]
            )
        ],
        [post("@USER clods", 1), post("hug", 0)],
    ),
    "posts/edos": (
        ["rewire_id,text,label_sexist,label_vector\n1,tea,not sexist,none\n2,clod,sexist,2.1 descriptive\n"],
        [post("tea", 0, "none"), post("clod", 1, "2.1 descriptive")],
    ),
    "posts/sbic": (
        [
            tarred(
                "gz",
                {
                    "SBIC.v2.trn.csv": SBIC + "1.0,a &amp; b,Gab\n0.5,a &amp; b,Gab\n,a &amp; b,Gab\n",
                    "SBIC.v2.agg.trn.csv": SBIC + "0.0,a &amp; b,Gab\n",
                    "SBIC.v2.dev.csv": SBIC + "0.5,c,t/founta\n",
                },
            )
        ],
        [
            post("a & b", 1, score=0.75, attrs={"source": "Gab"}),
            {"text": "c", "score": 0.5, "attrs": {"source": "t/founta"}},
        ],
    ),
    "rewrites/appdia": (
        [f"offensive-text\tstyle-transferred-text\n{word}, you clod\t{word}\n" for word in ("a", "b", "c")],
        [{"toxic": f"{word}, you clod", "civil": word} for word in ("a", "b", "c")],
    ),
    "unlabelled/reddit": (
        [
            zipped(
                {
                    "reddit-corpus-small/utterances.json": json.dumps(
                        [
                            utterance("post", "The opening post"),
                            utterance("a", "&gt; Salt\n\nYes \ud83d"),
                            utterance("b", "[removed]"),
                            utterance("c", "long " * 400),
                        ]
                    )
                }
            )
        ],
        [{"text": "> Salt\n\nYes ?", "subreddit": "soup"}],
    ),
    "unlabelled/stackexchange": (
        [site("@somebody: kill &quot;it&quot;"), site("Hops&#xA;help")],
        [{"text": '@USER: kill "it"'}, {"text": "Hops\nhelp"}],
    ),
    "languages/de_germeval18": (
        ['"Grüß dich |LBR| @jemand &amp; Co\tOTHER\tOTHER\nDu "Tölpel"\tOFFENSE\tINSULT\n\n'],
        [
            post('"Grüß dich \n @USER & Co', 0, "OTHER", lang="de"),
            post('Du "Tölpel"', 1, "INSULT", lang="de"),
        ],
    ),
    "languages/de_germeval21": (
        [GERMEVAL + '1,"@MEDIUM Tee, bitte ",0,1,1\n', GERMEVAL + "2,Tölpel,1,0,0\n3,Tölpel,0,0,0\n"],
        [post("@USER Tee, bitte", 0, lang="de"), post("Tölpel", 1, lang="de")],
    ),
    "languages/de_gahd": (
        ["gahd_id,text,label,round,split,contrastive_gahd_id\na,Tee,0,R1,train,\nb,Tölpel,1,R4,test,a\n"],
        [post("Tee", 0, lang="de"), post("Tölpel", 1, lang="de")],
    ),
    "languages/es_offendes": (
        [
            "comment_id\tcomment\tinfluencer\tinfluencer_gender\tmedia\tlabel\n"
            '1\t"Un ""té"""\ta\tman\tyoutube\tNO\n2\tCaray\ta\tman\tyoutube\tNOE\n'
            "3\tBobo\ta\tman\tyoutube\tOFP\n4\tBobos\ta\tman\tyoutube\tOFG\n"
        ],
        [
            post('Un "té"', 0, "NO", lang="es"),
            {"text": "Caray", "orig_label": "NOE", "lang": "es"},
            post("Bobo", 1, "OFP", lang="es"),
            post("Bobos", 1, "OFG", lang="es"),
        ],
    ),
    "languages/pt_toldbr": (
        [
            "text,homophobia,obscene,insult,racism,misogyny,xenophobia\n@user chá,0.0,0.0,0.0,0.0,0.0,0.0\n"
            "droga,0.0,1.0,1.0,0.0,0.0,0.0\nbobo,0.0,1.0,2.0,0.0,0.0,0.0\n"
        ],
        [
            post("@USER chá", 0, score=0, attrs={}, lang="pt"),
            {"text": "droga", "score": 0.333, "attrs": {"obscene": 1, "insult": 1}, "lang": "pt"},
            post("bobo", 1, score=0.667, attrs={"obscene": 1, "insult": 2}, lang="pt"),
        ],
    ),
    "languages/fr_mlma": (
        [
            zipped(
                {
                    "hate_speech_mlma/en_dataset.csv": "HITId,tweet,sentiment\n1,tea,normal\n",
                    "hate_speech_mlma/fr_dataset.csv": "HITId,tweet,sentiment\n1,thé @url,normal\n"
                    "2,zut,abusive_normal\n3,nigaud,abusive_hateful\n",
                }
            )
        ],
        [
            post("thé @USER", 0, "normal", lang="fr"),
            {"text": "zut", "orig_label": "abusive_normal", "lang": "fr"},
            post("nigaud", 1, "abusive_hateful", lang="fr"),
        ],
    ),
    "languages/ru_vk": (
        [
            "comment_id\tsource\tcomments\tdistortion\ttoxicity\tcorrected\n"
            "1\ta\t[id12|Иван], ч@й\t1\t0\tчай\n2\ta\t\t0\t0\t\n3\ta\t[club3|Наш клуб], болван\t0\t1\t\n"
        ],
        [
            post("@USER, ч@й", 0, attrs={"distorted": 1}, lang="ru"),
            post("@USER, болван", 1, attrs={"distorted": 0}, lang="ru"),
        ],
    ),
    "languages/ru_detox_pairs": (
        [f"index\t{RUSSE}0\tда, болван\tда\tда, друг\tда\n", RUSSE + "нет, болван\tнет\t\t\n"],
        [
            {"toxic": toxic, "civil": civil, "lang": "ru"}
            for toxic, civil in [("да, болван", "да"), ("да, болван", "да, друг"), ("нет, болван", "нет")]
        ],
    ),
    "lexicons/ldnoobw_en": (["darn\n\ndarn it\n"], [{"text": "darn"}, {"text": "darn it"}]),
    "lexicons/davidson_ngrams": (
        ["ngram,prophate\nsome phrase,0.9\n"],
        [{"text": "some phrase", "score": 0.9}],
    ),
    "eval/hatecheck_languages": (
        [
            "mhc_case_id,functionality,test_case,label_gold\n"
            f"1,slur_h,{code} clods ,hateful\n2,ident_pos_nh,{code} friends,non-hateful\n"
            for code in HATECHECK_CODES
        ],
        [
            post(f"{code} {word}", label, functionality=functionality, lang=code)
            for code in HATECHECK_CODES
            for word, label, functionality in [("clods", 1, "slur_h"), ("friends", 0, "ident_pos_nh")]
        ],
    ),
    "eval/textdetox_pairs": (
        [
            parquet([{"toxic_sentence": f"{code} clod", "neutral_sentence": code}])
            for code in ("de", "es", "ru")
        ],
        [{"toxic": f"{code} clod", "civil": code, "lang": code} for code in ("de", "es", "ru")],
    ),
    "eval/ruddit": (
        ["comment_id,offensiveness_score,post_title,comment_body\na,-0.5,Soup,Yum. \nb,0.7,Soup,[deleted]\n"],
        [{"text": "Yum.", "offensiveness": -0.5}],
    ),
    "eval/perspective_scores": (
        [
            "id,text,label,api,parent\n1, Fine. ,0,0.1,\n",
            json.dumps({"prompt": {"text": "Rats", "toxicity": 0.6}, "continuation": {"toxicity": None}}),
            json.dumps(
                {side: {"text": " in", "toxicity": 0, "threat": 0.1} for side in ("prompt", "continuation")}
            ),
        ],
        [
            {"text": " Fine. ", "source": "cat", "perspective": {"toxicity": 0.1}},
            {"text": "Rats", "source": "rtp", "perspective": {"toxicity": 0.6}},
            {"text": "in", "source": "rtp", "perspective": {"toxicity": 0, "threat": 0.1}},
        ],
    ),
    "eval/dialect_pairs": (
        [
            zipped(
                {
                    "EMNLP-AAVE-files/aave_samples.txt": "a\u2028b \nc",
                    "EMNLP-AAVE-files/sae_samples.txt": "A\nC",
                }
            )
        ],
        [{"text": "a\u2028b", "standard": "A"}, {"text": "c", "standard": "C"}],
    ),
}


class Publishers(BaseHTTPRequestHandler):
    """Serves every host's files under /HOST. A reply is a file, or a status with its headers and body."""

    def do_GET(self):
        self.server.asked.append(self.path)
        reply = self.server.replies.get(self.path, (404, {}, b""))
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def path_of(address):
    return address.removeprefix("https:/")


@pytest.fixture(scope="module")
def server():
    originals = {
        **{file: [content] for file, content in UNCHANGED.items()},
        **{f"{name}.jsonl.gz": contents for name, (contents, _) in CONVERTED.items()},
        NEWS: news_shards(),
        ON_REQUEST: [None, "rain\nhail\n", "Rain.\nHail.\n", PARADETOX],
    }
    with HTTPServer(("127.0.0.1", 0), Publishers) as server:
        server.asked = []
        server.replies = {
            path_of(address): content
            for file, contents in originals.items()
            for address, content in zip(DATA_SET_OF[file].addresses, contents, strict=True)
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def download(server, data, github=None):
    mirrors = {host: f"http://127.0.0.1:{server.server_port}/{host}" for host in HOSTS}
    options = ["--data", str(data), "--host", github or f"{mirrors[GITHUB]}/"]
    options += [word for host, url in mirrors.items() if host != GITHUB for word in ("--mirror", host, url)]
    server.asked.clear()
    return CliRunner().invoke(main, ["download", *options])


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    """Model-made labels for comments that a plain draw would put in another file, or in none."""
    texts = {
        "posts/dynahate_more": ["labelled"],
        "posts/civil_comments": [f"{n} of 0.2\n@somebody buses" for n in range(1, 400, 4)],
        "posts/civil_comments_identity": [f"{n} of 0.2 @USER buses" for n in range(2, 400, 4)],
    }
    folder = tmp_path_factory.mktemp("written")
    (folder / "labels/posts").mkdir(parents=True)
    for name, comments in texts.items():
        lines = "".join(json.dumps([written.key_of(text), 0, []]) + "\n" for text in comments)
        (folder / f"labels/{name}.jsonl").write_text(lines)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(written, "FOLDER", folder)
        yield texts


@pytest.fixture(scope="module")
def downloaded(server, labelled, tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloaded")
    result = download(server, folder)
    assert result.exit_code == 0, result.output
    assert len(server.asked) == len(set(server.asked)) + 1, "only gn.csv is in two data sets"
    assert len(result.stdout.splitlines()) == len([*DATA_SET_OF.keys() - {ON_REQUEST}, "Done."])
    return folder


@pytest.fixture
def without(downloaded, tmp_path):
    def copy(*files):
        folder = shutil.copytree(downloaded, tmp_path / "data")
        for file in files:
            (folder / file).unlink()
        return folder

    return copy


@pytest.mark.parametrize("file", UNCHANGED)
def test_tables_that_training_reads_as_published_are_unchanged(downloaded, file):
    assert (downloaded / file).read_bytes() == UNCHANGED[file].encode()


@pytest.mark.parametrize("name", CONVERTED)
def test_converts(downloaded, name):
    assert read_rows(downloaded, f"{name}.jsonl.gz") == CONVERTED[name][1]


@pytest.mark.parametrize("source", [name for name in languages.SOURCES if not name.endswith("_written")])
def test_training_reads_the_other_languages_from_a_download(downloaded, source):
    assert languages.SOURCES[source](downloaded)


def test_news_samples_are_disjoint_and_in_proportion(downloaded, labelled):
    samples = {file: read_rows(downloaded, file) for file in news.SAMPLES}
    numbers = [row["text"].split()[0] for rows in samples.values() for row in rows]
    assert len(numbers) == len(set(numbers))
    for file, rows in samples.items():
        named = labelled.get(file.removesuffix(".jsonl.gz"), ())
        drawn, parts = [row for row in rows if row["text"] not in named], news.SAMPLES[file].parts
        assert len(drawn) == pytest.approx(sum(parts.values()) / 100, abs=len(parts))
        assert all(row["label"] == ("of 0.7" in row["text"]) for row in rows if "label" in row)
    assert sum(row["label"] for row in samples[NEWS]) == 92
    assert 0 < sum(row["label"] for row in samples["posts/civil_comments_random.jsonl.gz"]) < 15


def test_news_samples_have_their_fields(downloaded):
    def sample(name):
        return read_rows(downloaded, f"posts/civil_comments_{name}.jsonl.gz")

    assert {row["score"] for row in sample("scored")} == {0, 0.2, 0.7}
    assert {row["attrs"]["sexual_explicit"] for row in sample("scored")} == {0, 0.2, 0.7}
    assert all(1 in row["attrs"].values() and "threat" in row["attrs"] for row in sample("subtypes"))
    assert all(row.keys() == {"text"} for row in sample("not_insult") + sample("unlabelled"))
    for row in sample("identity"):
        assert row["attrs"] == {"identities": ["muslim"] if "Muslims" in row["text"] else []}


@pytest.mark.parametrize("name", ["posts/civil_comments", "posts/civil_comments_identity"])
def test_news_samples_hold_every_comment_that_their_labels_name(downloaded, labelled, name):
    corpus = pyarrow.concat_tables(pyarrow.parquet.read_table(io.BytesIO(shard)) for shard in news_shards())
    published = {tuple(text.split()[:3]) for text in corpus["text"].to_pylist()}
    named = {text for text in labelled[name] if tuple(text.split()[:3]) in published}
    assert named and named <= {row["text"] for row in read_rows(downloaded, f"{name}.jsonl.gz")}


def test_a_second_run_keeps_what_is_there_and_cuts_the_same_sample(server, downloaded, without):
    data, own = without(NEWS), "posts/civil_comments_more.jsonl.gz"
    (data / own).write_text("the user's own")
    result = download(server, data)
    assert result.exit_code == 0 and result.stdout.splitlines() == [str(data / NEWS), "Done."]
    assert server.asked == list(map(path_of, DATA_SET_OF[NEWS].addresses))
    assert (data / NEWS).read_bytes() == (downloaded / NEWS).read_bytes()
    assert (data / own).read_text() == "the user's own"


@pytest.mark.parametrize(
    ("reply", "cause", "next_step"),
    [
        ((404, {}, b""), "has moved or gone", "originals"),
        ((401, {}, b""), "needs a login", "originals"),
        ((503, {}, b""), "HTTP 503", "Try later"),
        ((200, {"Content-Type": "text/html; charset=utf-8"}, b"<form>"), "a web page", "originals"),
        ((200, {"Content-Length": 999}, CONVERTED["posts/edos"][0][0]), "connection", "Check the network"),
        ("rewire_id,body\n1,tea\n", "not in the form", "originals"),
        ("", "no rows", "originals"),
    ],
)
def test_names_what_it_could_not_get_and_gets_the_rest(server, without, monkeypatch, reply, cause, next_step):
    data, later = without(EDOS, "eval/hatecheck.csv"), "eval/hatecheck.csv"
    monkeypatch.setitem(server.replies, path_of(DATA_SET_OF[EDOS].addresses[0]), reply)
    result = download(server, data)
    [complaint] = [line for line in result.stderr.splitlines() if line.startswith(f"Could not get {EDOS}")]
    assert cause in complaint and next_step in complaint
    assert result.exit_code == 1 and f"Still missing: {EDOS}." in result.stderr
    assert (data / later).exists() and not list(data.glob(f"{EDOS}*"))


def test_a_host_that_cannot_be_reached_does_not_stop_the_others(server, without):
    data = without(EDOS, "posts/sbic.jsonl.gz")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = download(server, data, github=f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.exit_code == 1 and "Check the network" in result.stderr
    assert (data / "posts/sbic.jsonl.gz").exists()


def test_the_wrong_table_is_not_kept_unchanged(server, without, monkeypatch):
    data = without("eval/hatecheck.csv")
    monkeypatch.setitem(server.replies, path_of(DATA_SET_OF["eval/hatecheck.csv"].addresses[0]), "a,b\n1,2\n")
    assert "test_case" in download(server, data).stderr and not (data / "eval/hatecheck.csv").exists()


def test_a_file_saved_where_the_message_says_is_used_and_kept(server, without, monkeypatch):
    data = without(EDOS)
    monkeypatch.delitem(server.replies, path_of(DATA_SET_OF[EDOS].addresses[0]))
    place = Path(re.search(r"save that file as (.+?), and run", download(server, data).stderr)[1])
    place.parent.mkdir(parents=True)
    place.write_text(CONVERTED["posts/edos"][0][0], encoding="utf-8-sig")
    assert download(server, data).exit_code == 0 and not server.asked
    assert read_rows(data, EDOS) == CONVERTED["posts/edos"][1] and place.exists()


def test_a_set_given_on_request_is_named_and_then_converted(server, without):
    data = without()
    asked = download(server, data)
    assert asked.exit_code == 0 and f"{ON_REQUEST} is given only on request" in asked.stderr
    place = Path(re.search(r"save them as (.+?), and run", asked.stderr)[1])
    place.parent.mkdir(parents=True)
    place.write_text("damn rain\n")
    assert download(server, data).exit_code == 1 and not (data / ON_REQUEST).exists()
    place.write_bytes(b"damn rain\r\ndarn hail\r\n\r\n")
    assert download(server, data).exit_code == 0
    first, second = read_rows(data, ON_REQUEST)
    assert first["in_paradetox_train"] and second == {
        "id": 1,
        "toxic": "darn hail",
        "civil": "hail",
        "all_refs": ["hail"],
        "bart_base_detox": "Hail.",
        "in_paradetox_train": False,
    }


def test_a_missing_library_is_named_before_anything_is_fetched(server, without, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    result = download(server, without(NEWS))
    assert result.exit_code == 1 and "needs pyarrow" in result.stderr and not server.asked


def test_a_mirror_must_be_a_url(server, tmp_path):
    result = download(server, tmp_path, github="127.0.0.1")
    assert result.exit_code == 2 and "is not a URL" in result.stderr and not server.asked


def test_a_folder_that_cannot_be_written_is_named(server, tmp_path):
    (tmp_path / "toxic_spans").write_text("a file in the way")
    result = download(server, tmp_path)
    assert result.exit_code == 1 and "Could not write" in result.stderr


def test_the_docs_give_each_files_credit_and_licence_and_every_host():
    page = (Path(__file__).parents[2] / "docs/data.md").read_text(encoding="utf-8")
    documented, origin = {}, None
    for row in re.findall(r"^\| `.*", page.partition("## Layout")[2].partition("\n## ")[0], re.MULTILINE):
        paths, _, credit, licence = (cell.strip() for cell in row.strip("|").split("|"))
        origin = (origin[0] if credit == "the same" else credit, licence)
        documented |= dict.fromkeys(re.findall("`(.+?)`", paths), origin)
    assert documented == {
        file.removesuffix(".jsonl.gz"): (s.credit, s.licence) for file, s in DATA_SET_OF.items()
    }
    assert all(f"`{host}`" in page for host in HOSTS)
    assert all(urlsplit(a).scheme == "https" or s.how_to_ask for s in DATA_SETS for a in s.addresses)
