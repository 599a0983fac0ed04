"""Tiny models, from a recipe to a bundle that the public API runs."""

import pytest
import torch
from tokenizers import Tokenizer

from unbarb import Detector, Rephraser
from unbarb.detect.bag import Bag
from unbarb.detect.network import BAG
from unbarb.detect.tagger import TOKENIZER
from unbarb.errors import UnbarbError
from unbarb.models.bundle import open_bundle, update_settings
from unbarb.models.session import Session
from unbarb.rephrase.generators.bart.choosing import Choosing
from unbarb.rephrase.generators.t5.model import T5
from unbarb.rephrase.generators.t5.styles import LIGHT
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import read_words
from unbarb_training import loop
from unbarb_training.data import written
from unbarb_training.data.files import read_rows
from unbarb_training.export.exits import CLOSED
from unbarb_training.recipe import Recipe
from unbarb_training.systems.tagger import window_reader


def train_and_export(unbarb_train, folder, data, **recipes):
    for name, text in recipes.items():
        (folder / f"{name}.toml").write_text(text)
        unbarb_train("train", folder / f"{name}.toml", "--data", data, "--runs", folder)
    unbarb_train("export", folder / name, folder / "bundle", "--data", data)
    return folder / "bundle"


def test_a_student_learns_spans_from_its_teacher_and_is_served(unbarb_train, tmp_path, tiny_data, tiny_bert):
    common = f"system = 'tagger'\nbase = '{tiny_bert}'\nlearning_rate = 0.01\nbatch_tokens = 200\n"
    bundle = train_and_export(
        unbarb_train,
        tmp_path,
        tiny_data,
        teacher=common
        + "mix = {spans = 900, reddit_clean = 900}\naugment = {surround = 0.1, misspell = 0.05}",
        student=common
        + "teachers = ['teacher']\nmix = {news_unlabelled = 2000}\ntaught = {news_unlabelled = 1}",
    )
    detector = Detector(engine="onnx", models=bundle)
    assert [span.text for span in detector.analyze("park tax idiot bus river").spans] == ["idiot"]
    assert detector.analyze("park tax friend bus river").score < 0.2
    card = unbarb_train("evaluate", "natural", "spans", "hatecheck", "--models", bundle, "--data", tiny_data)
    assert [cell.strip() for cell in card.splitlines()[2].split("|")[1:3]] == ["AUC", "1.000"]


def test_a_detector_with_an_exit_and_a_linear_vote_stops_early_only_on_civil_text(
    unbarb_train, tmp_path, tiny_data, two_layer_bert, monkeypatch
):
    recipe = (
        f"system = 'tagger'\nbase = '{two_layer_bert}'\nlearning_rate = 0.005\nbatch_tokens = 200\n"
        "exit_layers = [1]\nmix = {spans = 900, reddit_clean = 900}\n"
        "bag_share = 0.3\nbag = {news_more = 200}"
    )
    bundle = train_and_export(unbarb_train, tmp_path, tiny_data, tiny=recipe)
    detector = Detector(engine="onnx", models=bundle)
    runs, run = [], Session.run
    monkeypatch.setattr(Session, "run", lambda self, inputs: runs.append(1) or run(self, inputs))
    rude, civil = "park tax idiot bus river", "park tax friend bus river"
    assert not detector.analyze(civil).toxic and len(runs) == 0
    assert [span.text for span in detector.analyze(rude).spans] == ["idiot"] and len(runs) == 2
    assert detector.analyze(civil, assume_toxic=True).score == detector.analyze(civil).score
    bag, reader = Bag.load(bundle / BAG), window_reader(bundle)
    votes = [bag.logit(reader.windows(read_words(text, Lexicon([])))[0].token_ids) for text in (civil, rude)]
    assert votes[0] < 0 < votes[1]

    by_vote, by_layer = open_bundle(bundle).settings["exits"]
    update_settings(bundle, {"exits": [by_vote | {"civil_below": CLOSED}, by_layer]})
    detector = Detector(engine="onnx", models=bundle)
    runs.clear()
    assert detector.analyze(civil).score < 0.01 and len(runs) == 1


def test_other_languages_are_learnt_with_a_cut_down_vocabulary_and_served_beside_english(
    unbarb_train, tmp_path, tiny_data, tiny_multilingual
):
    recipe = (
        f"system = 'tagger'\nbase = '{tiny_multilingual}'\nlearning_rate = 0.005\nbatch_tokens = 200\n"
        "languages = ['de', 'ru']\nvocabulary = 150\naugment = {drop_accents = 0.1}\n"
        "mix = {de_tweets = 900, ru_rude = 700, ru_rewritten = 700}\n"
        "bag_share = 0.25\nbag = {de_tweets = 100, ru_comments = 100}"
    )
    bundle = train_and_export(unbarb_train, tmp_path, tiny_data, tiny=recipe)
    pieces = Tokenizer.from_file(str(bundle / TOKENIZER)).get_vocab()
    assert len(pieces) == 150 and {"▁brücke", "▁болван", "ß"} <= pieces.keys() and "字" not in pieces
    detector = Detector(engine="onnx", models=bundle)
    assert detector.status.languages == ["en", "de", "ru"]
    rude, civil = (detector.analyze(f"Straße Schule {word} Brücke Markt") for word in ("Trottel", "Freund"))
    assert (rude.language, rude.checked, rude.toxic, civil.toxic) == ("de", True, True, False)
    # Only the rewrites' differences have taught where.
    russian = detector.analyze("Школа мост Болван река рынок")
    assert russian.language == "ru" and [span.text for span in russian.spans] == ["Болван"]
    english = "You are an idiot, and you know it."
    assert detector.analyze(english) == Detector(engine="onnx").analyze(english)
    card = unbarb_train("evaluate", "languages", "--no-baselines", "--models", bundle, "--data", tiny_data)
    figures = dict(map(str.strip, line.split("|")[1:3]) for line in card.splitlines() if "|" in line)
    assert figures["ru_comments: AUC"] == "1.000" and "HateCheck de: AUC" in figures
    assert figures["TextDetox ru: of those, a removed word is marked"].startswith("100")


def test_t5_learns_a_rewrite_and_decodes_it_from_the_exported_cache(
    unbarb_train, tmp_path, tiny_data, tiny_t5
):
    recipe = f"system = 'sed_t5'\nbase = '{tiny_t5}'\nlearning_rate = 0.01\nbatch_tokens = 300\n"
    bundle = train_and_export(unbarb_train, tmp_path, tiny_data, tiny=recipe + "mix = {paradetox = 5000}")
    t5 = T5(open_bundle(bundle), "cpu")
    source = f"{LIGHT} park tax idiot bus river"
    best = t5.generate(source)[0].text.split()
    assert "friend" in best and "idiot" not in best
    assert all("friend" not in hypothesis.text for hypothesis in t5.generate(source, ["friend"]))


def judged_comments(data):
    """For each insult, "friend" passes and "tax" is garbled."""

    def line(text):
        start = text.index("idiot")
        good, bad = ([[start, start + 5, word]] for word in ("friend", "tax"))
        return [0, [[0, len(text), 0, good, [["", good], ["g", bad]]]]]

    files = [f"posts/{path.name}" for path in sorted(data.glob("posts/*"))[:4]]
    texts = {name: [row["text"] for row in read_rows(data, name)] for name in files}
    return {name: {written.key_of(t): line(t) for t in each if "idiot" in t} for name, each in texts.items()}


def test_bart_learns_an_edit_and_is_served_from_its_cut_down_export(
    unbarb_train, tmp_path, tiny_data, tiny_bart, monkeypatch
):
    judged = judged_comments(tiny_data)
    monkeypatch.setattr(written, "load_comments", lambda folder: judged)
    recipe = (
        f"system = 'bart'\nbase = '{tiny_bart}'\nlearning_rate = 0.004\nbatch_tokens = 200\n"
        "decoder_layers = [1]\nvocabulary = 400\n"
        "mix = {paradetox = 6000, judged_comments = 1000}"
    )
    bundle = train_and_export(unbarb_train, tmp_path, tiny_data, tiny=recipe)
    rephraser = Rephraser(models=bundle)
    best = rephraser.rephrase("park tax idiot bus river").suggestions[0]
    assert best.text == "park tax friend bus river"
    fitted = open_bundle(bundle).settings["choosing"]["rewording"]
    assert fitted != Choosing().rewording and fitted["surprise"] < 0


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    recipe = Recipe(name="t", system="tagger", base="", learning_rate=0.1, mix={})

    def run(name, steps=8, stop_at=None):
        torch.manual_seed(0)
        model = torch.nn.Sequential(torch.nn.Linear(1, 8), torch.nn.Dropout(0.5), torch.nn.Linear(8, 1))
        seen = []

        def loss_of(batch):
            if batch == [stop_at]:
                raise KeyboardInterrupt
            seen.extend(batch)
            return (model(torch.ones(1, device=loop.best_device())) - batch[0]).square().sum()

        (tmp_path / name).mkdir(exist_ok=True)
        loop.fit(model, [[step] for step in range(steps)], loss_of, recipe, tmp_path / name)
        return model[0].weight.tolist(), seen

    with pytest.raises(KeyboardInterrupt):
        run("interrupted", stop_at=5)
    assert run("interrupted") == (run("whole")[0], [5, 6, 7])
    with pytest.raises(UnbarbError, match="another recipe or other data"):
        run("whole", steps=9)
