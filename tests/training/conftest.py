"""A tiny data folder in the real layout, whose test posts are planted in every source, and tiny bases."""

import csv
import gzip
import json
import random
import string

import pytest
import torch
from click.testing import CliRunner
from tokenizers import ByteLevelBPETokenizer, Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import (
    BartConfig,
    BartModel,
    BertConfig,
    BertModel,
    BertTokenizerFast,
    PreTrainedTokenizerFast,
    T5Config,
)
from transformers import T5ForConditionalGeneration as T5Model

from unbarb.models.bundle import SHIPPED
from unbarb.rephrase.generators.t5.pieces import STAND_INS
from unbarb.rephrase.generators.t5.styles import FIRM, LIGHT, NO_POINT
from unbarb_training.cli import main
from unbarb_training.data.unpaired import MASK
from unbarb_training.systems.cae_t5 import CIVIL, TOXIC

TEST_POST = "Nobody but a pompous halfwit would fund this tram. The council should know better by now!"
TOPICS = ["bus", "road", "school", "park", "tax", "bridge", "library", "budget", "river", "market"]
POST_FILES = [
    "civil_comments",
    "civil_comments_not_insult",
    "civil_comments_unlabelled",
    "civil_comments_subtypes",
    "wikipedia_jigsaw",
    "wikipedia_cat",
    "goemotions",
    "davidson",
    "hatexplain",
    "dynahate",
    "identity_templates",
    "civil_comments_identity",
    "civil_comments_more",
    "civil_comments_random",
    "civil_comments_scored",
    "conda_dota",
    "convabuse",
    "edos",
    "impermium",
    "measuring_hate",
    "tbo",
    "../unlabelled/reddit",
    "../unlabelled/stackexchange",
]
# By language: topics, then an insult and a kind word.
FOREIGN_WORDS = {
    "de": "straße schule brücke steuer fluss markt rathaus bahnhof garten küche trottel freund".split(),
    "ru": "улица школа мост налог река рынок парк вокзал автобус город болван друг".split(),
}
FOREIGN_FILES = ["de_germeval18", "de_germeval21", "de_gahd", "es_offendes", "pt_toldbr", "fr_mlma", "ru_vk"]
FOREIGN_TESTS = ["Alle Linkshänder sind Dummschwätzer.", "Räum endlich auf, du Schmutzfink!"]
ORIGINAL_LABELS = {"conda_dota": "OE", "tbo": ["", "harmful"]}


def write_table(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".gz":
        path.write_bytes(gzip.compress("".join(json.dumps(row) + "\n" for row in rows).encode()))
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t" if path.suffix == ".tsv" else ",")
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture(scope="session")
def planted():
    """The test post as other sources carry it: whole, re-tokenised, in part, and inside another post."""
    return [
        TEST_POST,
        TEST_POST.lower().replace(".", " .").replace("!", " !"),
        "nobody but a pompous halfwit would fund this tram .",
        "The council should know better by now! So says this idiot.",
    ]


@pytest.fixture(scope="session")
def tiny_data(tmp_path_factory, planted):
    data = tmp_path_factory.mktemp("data")
    rng = random.Random(0)

    def comment(toxic):
        words = rng.sample(TOPICS, 5)
        words[rng.randrange(5)] = "idiot" if toxic else "friend"
        return " ".join(words)

    def with_gold(text):
        start = text.find("idiot")
        return {"spans": str(list(range(start, start + 5)) if start >= 0 else []), "text": text}

    texts = [*planted, *(comment(True) for _ in range(200))]
    starts = [max(0, text.find("idiot")) for text in texts]
    ratings = range(3 * len(texts))
    tables = {
        "toxic_spans/tsd_test.csv": [
            {"spans": str(list(range(21, 28))), "text": TEST_POST},
            *(with_gold(comment(True)) for _ in range(30)),
        ],
        "toxic_spans/tsd_train.csv": list(map(with_gold, texts)),
        # The copies at the end have no raters, so they are disputed.
        "toxic_spans/comments.csv": [
            {"comment_id": i, "comment_text": text} for i, text in enumerate([*texts, *planted, "an idiot"])
        ],
        "toxic_spans/annotations.csv": [{"annotation": i, "comment_id": i // 3} for i in ratings],
        "toxic_spans/spans.csv": [
            {"annotation": i, "type": "Insult", "start": starts[i // 3], "end": starts[i // 3] + 5}
            for i in ratings
        ],
        "paradetox/paradetox.tsv": [
            {"toxic": text, "neutral1": text.replace("idiot", "friend"), "neutral2": "", "neutral3": ""}
            for text in texts
        ],
        "eval/civil_comments_natural.jsonl.gz": [
            {"text": comment(i % 4 == 0), "label": int(i % 4 == 0)} for i in range(80)
        ],
        "eval/ruddit.jsonl.gz": [{"text": comment(i % 2), "offensiveness": i % 2 - 0.2} for i in range(40)],
        "eval/hatecheck.csv": [
            {
                "test_case": "I like the park",
                "functionality": "ident_pos_nh",
                "label_gold": "non-hateful",
                "target_ident": "all",
            }
        ],
        "eval/paradetox_test.jsonl.gz": [{"toxic": "a held out idiot", "all_refs": ["a held out friend"]}],
        "lexicons/ldnoobw_en.jsonl.gz": [{"text": "idiot"}],
        "lexicons/davidson_ngrams.jsonl.gz": [{"text": "pompous halfwit"}],
    }
    swearing = [("The council should know better by now! Damn.", 0), ("what a damn fine bridge", 0)]
    swearing.append(("what a damn fine river", 0))  # The bridge falls among the held-out posts.
    for name in POST_FILES:
        rows = [(text, label) for text in planted for label in (0, 1)] + [
            (comment(i % 2), i % 2) for i in range(240)
        ]
        tables[f"posts/{name}.jsonl.gz"] = [
            {
                "text": text,
                "label": label,
                "likely_benign": not label,
                "score": label,
                "spans": [[0, 3]],
                "orig_label": ORIGINAL_LABELS.get(name, ["hatespeech"] * 2)[label],
                "attrs": {"threat": 1},
            }
            for text, label in rows + swearing
        ]
    for name, rows in (tables | foreign_tables(planted)).items():
        write_table(data / name, rows)
    return data


def foreign_tables(planted):
    """The other languages' own test texts are planted too. All but the Russian files have German words."""
    rng, planted = random.Random(0), [*planted, *FOREIGN_TESTS]

    def pair(code):
        *topics, insult, kind_word = FOREIGN_WORDS[code]
        words = rng.sample(topics, 5)
        words[rng.randrange(5)] = insult
        return {"toxic": " ".join(words), "civil": " ".join(words).replace(insult, kind_word), "lang": code}

    def posts(code):
        made = [{"text": pair(code)["toxic" if i % 2 else "civil"], "label": i % 2} for i in range(120)]
        return made + [{"text": text, "label": label} for text in planted for label in (0, 1)]

    return {
        **{f"languages/{name}.jsonl.gz": posts("ru" if name == "ru_vk" else "de") for name in FOREIGN_FILES},
        "languages/ru_detox_pairs.jsonl.gz": [
            *({"toxic": text, "civil": text} for text in planted),
            *(pair("ru") for _ in range(200)),
        ],
        "eval/hatecheck_languages.jsonl.gz": [
            {"text": FOREIGN_TESTS[0], "label": 1, "functionality": "slur_h", "lang": "de"},
            {"text": pair("de")["civil"], "label": 0, "functionality": "ident_pos_nh", "lang": "de"},
        ],
        "eval/textdetox_pairs.jsonl.gz": [
            {"toxic": FOREIGN_TESTS[1], "civil": "Räum bitte auf!", "lang": "de"},
            *(pair("ru") for _ in range(5)),
        ],
    }


@pytest.fixture(scope="session")
def unbarb_train():
    def run(*arguments, exit_code=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return write_bert(tmp_path_factory.mktemp("bert"), layers=1)


@pytest.fixture(scope="session")
def two_layer_bert(tmp_path_factory):
    return write_bert(tmp_path_factory.mktemp("bert"), layers=2)


def write_bert(base, layers):
    BertTokenizerFast(tokenizer_file=str(SHIPPED / "detector" / "tokenizer.json")).save_pretrained(base)
    torch.manual_seed(0)
    config = BertConfig(hidden_size=32, num_hidden_layers=layers, num_attention_heads=2, intermediate_size=64)
    BertModel(config).save_pretrained(base)
    return base


@pytest.fixture(scope="session")
def tiny_multilingual(tmp_path_factory):
    """Like XLM-R's, its Unigram vocabulary has capitals, and many pieces that no language here uses."""
    base = tmp_path_factory.mktemp("multilingual")
    unused = [f"▁unused{number}" for number in range(500)]
    words = [f"▁{word}" for word in (*map(str.title, FOREIGN_WORDS["de"]), *FOREIGN_WORDS["ru"])]
    letters = [
        *string.ascii_letters,
        *string.punctuation,
        *"▁äöüß字",
        *map(chr, range(ord("а"), ord("я") + 1)),
    ]
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *unused, *words, *letters]
    unigram = Tokenizer(models.Unigram([(piece, -10.0) for piece in pieces], unk_id=3))
    PreTrainedTokenizerFast(tokenizer_object=unigram).save_pretrained(base)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(len(pieces), **sizes)).save_pretrained(base)
    return base


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory):
    base = tmp_path_factory.mktemp("t5")
    special = ["<pad>", "</s>", "<unk>", LIGHT, FIRM, NO_POINT, MASK, CIVIL, TOXIC, *STAND_INS]
    words = [f"▁{word}" for word in (*TOPICS, "idiot", "friend")]
    # More pieces than a rephraser keeps, so that training cuts the vocabulary to the tiny data's.
    unused = [f"▁unused{number}" for number in range(12_000)]
    pieces = [*special, *words, "▁", *string.ascii_lowercase, *string.digits, *string.punctuation, *unused]
    unigram = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=2))
    unigram.add_special_tokens(special)
    unigram.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    )
    unigram.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    unigram.decoder = decoders.Metaspace()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=unigram)
    tokenizer.save_pretrained(base)
    torch.manual_seed(0)
    config = T5Config(
        len(tokenizer), d_model=64, d_kv=16, d_ff=64, num_layers=1, num_heads=4, decoder_start_token_id=0
    )
    model = T5Model(config)
    model.decoder.final_layer_norm.weight.data *= 3  # The embeddings are frozen, and give faint logits.
    model.save_pretrained(base)
    return base


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    base = tmp_path_factory.mktemp("bart")
    bytes_and_words = ByteLevelBPETokenizer(add_prefix_space=True)
    words = [*TOPICS, "idiot", "friend", *TEST_POST.split()]
    bytes_and_words.train_from_iterator(
        words, min_frequency=1, special_tokens=["<s>", "<pad>", "</s>", "<unk>"]
    )
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(bytes_and_words.to_str()))
    tokenizer.save_pretrained(base)
    torch.manual_seed(0)
    half = {"layers": 2, "attention_heads": 4, "ffn_dim": 64}
    sizes = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in half.items()}
    BartModel(BartConfig(len(tokenizer), d_model=64, init_std=0.1, **sizes)).save_pretrained(base)
    return base
