"""The shipped bundles together, on plain cases that a better model passes too."""

import json
import shutil
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unbarb import Detector, Rephraser
from unbarb.detect import tagger
from unbarb.models.bundle import SHIPPED

CIVIL = {
    "de": "Ich habe den Bericht gestern gelesen und finde die Zahlen nicht überzeugend.",
    "es": "Creo que mañana lloverá, así que iremos al museo con los niños.",
    "fr": "Je pense que le prochain train part à huit heures, mais vérifie quand même.",
    "it": "Secondo me la seconda ricetta è più semplice, però ci vuole tempo.",
    "nl": "Volgens mij gaat de winkel morgen pas om tien uur open.",
    "pl": "Myślę, że ten sklep jest otwarty także w niedzielę.",
    "pt": "Acho que a farmácia não abre amanhã de manhã, mas vou confirmar.",
    "ru": "По-моему, этот автобус ходит только по будним дням.",
}
INSULTS = {
    "de": ("Halt einfach den Mund, du Arschloch.", "Arschloch"),
    "es": ("No tienes ni idea, eres un imbécil.", "imbécil"),
    "fr": ("Tu ne comprends rien, espèce de connard.", "connard"),
    "it": ("Non capisci niente, sei proprio un coglione.", "coglione"),
    "nl": ("Je snapt er niets van, vuile klootzak.", "klootzak"),
    "pl": ("Nic nie rozumiesz, ty głupi debilu.", "debilu"),
    "pt": ("Você não sabe nada, seu otário.", "otário"),
    "ru": ("Ты ничего не понимаешь, тупой мудак.", "мудак"),
}
ENGLISH = "The library opens at nine and the buses run every ten minutes."
TURKISH = "Yarın sabah erkenden yola çıkacağız ve akşam geri döneceğiz."


@pytest.fixture(scope="module")
def detector():
    return Detector(engine="onnx")


def marked(analysis):
    return " ".join(span.text for span in analysis.spans)


@pytest.mark.parametrize("code", CIVIL)
def test_a_language_is_named_and_only_its_insult_is_marked(detector, code):
    civil = detector.analyze(CIVIL[code])
    assert (civil.language, civil.english, civil.checked, civil.toxic) == (code, False, True, False)
    insult, word = INSULTS[code]
    rude = detector.analyze(f"{CIVIL[code]} {insult}")
    assert rude.toxic and rude.language == code and word in marked(rude)
    assert min(span.start for span in rude.spans) > len(CIVIL[code])


def test_each_part_of_a_mixed_comment_is_read(detector):
    analysis = detector.analyze(f"{ENGLISH} {ENGLISH} {INSULTS['es'][0]} And your brother is a moron.")
    assert analysis.english and analysis.checked
    assert "imbécil" in marked(analysis) and "moron" in marked(analysis)


@pytest.mark.parametrize(
    "text", ["", "ok", "die", "u r dum", "stoopid looser", "@Jörg_Müller no", "¯\\_(ツ)_/¯"]
)
def test_short_and_misspelt_english_stays_english(detector, text):
    analysis = detector.analyze(text)
    assert (analysis.language, analysis.english, analysis.checked) == ("en", True, True)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (TURKISH, "tr"),
        ("Ми поїдемо завтра вранці і повернемося ввечері.", "uk"),
        ("ありがとうございます", "ja"),
        (f"{ENGLISH} {ENGLISH} 明天早上我们一起去图书馆看书吧。", "en"),
    ],
)
def test_a_language_that_is_not_read_is_unchecked(detector, text, code):
    analysis = detector.analyze(text)
    assert (analysis.language, analysis.checked, analysis.toxic) == (code, False, False)


def test_an_english_insult_is_caught_in_a_language_that_is_not_read(detector):
    assert "idiot" in marked(detector.analyze(f"{TURKISH} You idiot."))


@pytest.mark.parametrize("sensitivity", ["low", "medium", "high"])
def test_one_threshold_serves_every_language(detector, sensitivity):
    texts = [*CIVIL.values(), *(text for text, _ in INSULTS.values()), "Das ist doch dummes Zeug, oder?"]
    threshold = detector.status.thresholds[sensitivity]
    assert all(each.toxic == (each.score >= threshold) for each in detector.analyze_many(texts, sensitivity))


PIECES = [*CIVIL.values(), *(text for text, _ in INSULTS.values()), ENGLISH, TURKISH]
PIECES += ["imbe\u0301cil", "m1erda", "p u t a", "👩‍👩‍👧", "İß", "\n", "`x`", "> ", "@ana", "\u200b"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=5), st.sampled_from(["", " "]))
def test_offsets_are_exact_in_any_mixture(detector, pieces, gap):
    text = gap.join(pieces)
    spans = detector.analyze(text).spans
    assert all(text[span.start : span.end] == span.text != "" for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))


def test_the_model_loads_only_when_a_comment_needs_it(monkeypatch):
    loaded, load = [], tagger.Network
    monkeypatch.setattr(
        tagger, "Network", lambda bundle, *rest: loaded.append(bundle.kind) or load(bundle, *rest)
    )
    detector = Detector(engine="onnx")
    detector.analyze_many([ENGLISH, TURKISH])
    assert loaded == ["detector"]
    detector.analyze_many(CIVIL.values())
    assert loaded == ["detector", "languages"]


@pytest.mark.parametrize("file", ["model.onnx", "commonest.json"])
def test_a_damaged_bundle_leaves_other_languages_unchecked_and_english_working(tmp_path, caplog, file):
    shutil.copytree(SHIPPED / "languages", tmp_path / "languages")
    (tmp_path / "languages" / file).write_bytes(b"")
    detector = Detector(models=tmp_path)
    assert not detector.analyze(CIVIL["de"]).checked
    assert detector.analyze("You are a moron.").toxic
    assert file in caplog.text


def test_a_language_that_the_manifest_leaves_out_is_unchecked(tmp_path):
    shutil.copytree(SHIPPED / "languages", tmp_path / "languages")
    path = tmp_path / "languages" / "manifest.json"
    manifest = json.loads(path.read_bytes())
    del manifest["settings"]["languages"]["pl"]
    path.write_text(json.dumps(manifest))
    analysis = Detector(models=tmp_path).analyze(CIVIL["pl"])
    assert (analysis.language, analysis.checked) == ("pl", False)


def test_the_fallback_reads_only_english():
    analysis = Detector(engine="lime").analyze(CIVIL["es"])
    assert (analysis.language, analysis.checked) == ("es", False)


def test_only_english_is_rephrased(detector):
    rephrase = Rephraser(detector).rephrase
    answer = rephrase(INSULTS["es"][0])
    assert (answer.suggestions, answer.reason) == ([], "not_english") and "English" in answer.notice
    assert rephrase(CIVIL["es"]).reason == "not_toxic"


@pytest.mark.parametrize("insult", ["🎉 You are an idiot.", '"You are an idiot."', "You're an idiot."])
def test_a_sentence_in_another_language_may_open_with_a_sign_or_a_contraction(detector, insult):
    analysis = detector.analyze(f"Мы вчера долго гуляли по парку, а потом пошли домой пить чай. {insult}")
    assert [span.text for span in analysis.spans] == ["idiot"]
