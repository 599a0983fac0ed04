"""Every public data set: its files, credit, licence, addresses and converter. docs/data.md lists the same."""

from collections.abc import Callable
from typing import NamedTuple

from unbarb_training.data.download import formats, forums, languages, news, scoring, social
from unbarb_training.data.download.formats import Row

GITHUB = "raw.githubusercontent.com"
NO_LICENCE = "none stated"


class DataSet(NamedTuple):
    files: tuple[str, ...]
    credit: str
    licence: str
    addresses: tuple[str, ...]  # of the originals; a bare file name is one that the user must ask for
    convert: Callable[..., bytes | list[Row] | dict[str, list[Row]]]  # a dict when there are several files
    library: str = ""  # of the `train` extra, to read the originals
    how_to_ask: str = ""


def _github(folder: str, *names: str) -> tuple[str, ...]:
    """`folder` is owner/repository/revision/path. A commit as the revision outlives a move of the file."""
    return tuple(f"https://{GITHUB}/{folder}/{name}" for name in names)


def _hugging_face(name: str, revision: str, *paths: str) -> tuple[str, ...]:
    return tuple(f"https://huggingface.co/datasets/{name}/resolve/{revision}/{path}" for path in paths)


def _unchanged(column: str, delimiter: str = ",") -> Callable[[bytes], bytes]:
    def check(content: bytes) -> bytes:
        if column not in next(formats.table(content, delimiter=delimiter), {}):
            raise KeyError(column)
        return content

    return check


_DAVIDSON = "t-davidson/hate-speech-and-offensive-language/master"
_DAVIDSON_CREDIT = "Davidson et al. 2017, github.com/t-davidson/hate-speech-and-offensive-language"
_CAT = _github(
    "ipavlopoulos/context_toxicity/fe6fc244abc1299f0335c85438bbc4f7493adb93", "data/CAT_LARGE/gn.csv"
)
_PARADETOX = _github("s-nlp/paradetox/main/paradetox", "paradetox.tsv")
_SPAN_TABLES = {
    **{f"SemEval2021/data/tsd_{split}.csv": "spans" for split in ("train", "trial", "test")},
    "data/comments.csv": "comment_text",
    "data/annotations.csv": "annotation",
    "data/spans.csv": "annotation",
}

DATA_SETS = (
    *(
        DataSet(
            (f"toxic_spans/{path.rpartition('/')[2]}",),
            "Pavlopoulos et al., github.com/ipavlopoulos/toxic_spans",
            "CC0",
            _github("ipavlopoulos/toxic_spans/master", path),
            _unchanged(column),
        )
        for path, column in _SPAN_TABLES.items()
    ),
    DataSet(
        ("paradetox/paradetox.tsv",),
        "Logacheva et al. 2022, github.com/s-nlp/paradetox",
        "CC0",
        _PARADETOX,
        _unchanged("toxic", "\t"),
    ),
    DataSet(
        tuple(news.SAMPLES),
        "Borkan et al. 2019, huggingface.co/datasets/google/civil_comments",
        "CC0",
        _hugging_face(
            "google/civil_comments",
            "f2970eb3a55777454c94069077cc8d9b5866312d",
            "data/train-00000-of-00002.parquet",
            "data/train-00001-of-00002.parquet",
            "data/validation-00000-of-00001.parquet",
            "data/test-00000-of-00001.parquet",
        ),
        news.civil_comments,
        "pyarrow",
    ),
    DataSet(
        ("posts/wikipedia_jigsaw.jsonl.gz",),
        "Jigsaw's Toxic Comment Classification Challenge on Kaggle; copy by huggingface.co/thesofakillers",
        "labels CC0, text CC BY-SA 3.0",
        _hugging_face(
            "thesofakillers/jigsaw-toxic-comment-classification-challenge",
            "50f3c926ec8c07b440cb17b55d8cd80e8484497e",
            "train.csv",
        ),
        forums.wikipedia_jigsaw,
    ),
    DataSet(
        ("posts/wikipedia_cat.jsonl.gz",),
        "Pavlopoulos et al. 2020, github.com/ipavlopoulos/context_toxicity",
        "Apache-2.0",
        _CAT
        + _github("ipavlopoulos/context_toxicity/0592d9ebe1f087dedbf6e80386c5ba94d73e2125", "data/wc.csv"),
        forums.wikipedia_cat,
    ),
    DataSet(
        ("posts/goemotions.jsonl.gz",),
        "Demszky et al. 2020, github.com/google-research/google-research",
        "CC BY 4.0",
        _github(
            "google-research/google-research/master/goemotions/data",
            *("emotions.txt", "train.tsv", "dev.tsv", "test.tsv"),
        ),
        forums.goemotions,
    ),
    DataSet(
        ("posts/impermium.jsonl.gz",),
        "Kaggle's Detecting Insults in Social Commentary; copy at github.com/amueller/kaggle_insults",
        NO_LICENCE,
        _github("amueller/kaggle_insults/185bb2b81f899392c26d519f3d25a77764efb7e9", "train.csv")
        + _github(
            "amueller/kaggle_insults/7e507b1d5f6bfa4293bcb8badec76530c87d82c0", "test_with_solutions.csv"
        ),
        forums.impermium,
    ),
    DataSet(
        ("posts/reddit_incivility.jsonl.gz",),
        "github.com/ercexpo/reddit_incivility",
        "BSD-3-Clause",
        _github(
            "ercexpo/reddit_incivility/650e4ce9c5e1b1f37fe421eeab4f2643a5f3930e", "incivility_coded_0302.csv"
        ),
        forums.reddit_incivility,
    ),
    DataSet(
        ("posts/toxichat.jsonl.gz",),
        "Baheti et al. 2021, github.com/abaheti95/ToxiChat",
        "CC BY-SA 4.0",
        _github(
            "abaheti95/ToxiChat/6c77dc5500989c4b11bf443cde9013e57128cc8e/data/ToxiChat",
            *("train.jsonl", "dev.jsonl", "test.jsonl"),
        ),
        forums.toxichat,
    ),
    DataSet(
        ("posts/cmv_adhominem.jsonl.gz",),
        "Habernal et al. 2018, github.com/UKPLab/naacl2018-before-name-calling-habernal-et-al",
        "Apache-2.0",
        _github(
            "UKPLab/naacl2018-before-name-calling-habernal-et-al/e592cd9372d768d6f88d4af621fa0ffd5c952f3a",
            "experiments/sampled-threads-ah-delta-context3.tar.bz2",
        ),
        forums.cmv_adhominem,
    ),
    DataSet(
        ("posts/conda_dota.jsonl.gz",),
        "Weld et al. 2021, github.com/usydnlp/CONDA",
        NO_LICENCE,
        _github(
            "usydnlp/CONDA/2185d84b0f5db06ef67d700ba982d213d8dc9d41/data",
            "CONDA_train.csv",
            "CONDA_valid.csv",
        ),
        forums.conda_dota,
    ),
    DataSet(
        ("posts/convabuse.jsonl.gz",),
        "Cercas Curry et al. 2021, github.com/amandacurry/convabuse",
        "CC BY 4.0",
        _github(
            "amandacurry/convabuse/332fa496321e62881747b1f496a5335645b291b1", "1_full/ConvAbuseEMNLPfull.csv"
        ),
        forums.convabuse,
    ),
    DataSet(
        ("posts/davidson.jsonl.gz",),
        _DAVIDSON_CREDIT,
        "MIT",
        _github(_DAVIDSON, "data/labeled_data.csv"),
        social.davidson,
    ),
    DataSet(
        ("posts/hatexplain.jsonl.gz",),
        "Mathew et al. 2021, github.com/hate-alert/HateXplain",
        "MIT",
        _github("hate-alert/HateXplain/master", "Data/dataset.json"),
        social.hatexplain,
    ),
    DataSet(
        (social.DYNAHATE, social.DYNAHATE_MORE),
        "Vidgen et al. 2021, github.com/bvidgen/Dynamically-Generated-Hate-Speech-Dataset",
        "CC BY 4.0",
        _github(
            "bvidgen/Dynamically-Generated-Hate-Speech-Dataset/36f9dc849626bc2f6d2e1c2861db556294a2a947",
            "Dynamically%20Generated%20Hate%20Dataset%20v0.2.3.csv",
        ),
        social.dynahate,
    ),
    DataSet(
        ("posts/identity_templates.jsonl.gz",),
        "Dixon et al. 2018, github.com/conversationai/unintended-ml-bias-analysis",
        "CC BY 4.0",
        _github(
            "conversationai/unintended-ml-bias-analysis/a7ab8f965743fcf7e18f3734c09eab51107dc79d",
            "sentence_templates/en_sentence_templates.csv",
        ),
        social.identity_templates,
    ),
    DataSet(
        ("posts/olid.jsonl.gz",),
        "Zampieri et al. 2019; copy at github.com/idontflow/OLID",
        NO_LICENCE,
        _github("idontflow/OLID/master", "olid-training-v1.0.tsv", "testset-levela.tsv", "labels-levela.csv"),
        social.olid,
    ),
    DataSet(
        ("posts/tbo.jsonl.gz",),
        "Zampieri et al. 2023, github.com/LanguageTechnologyLab/TBO",
        NO_LICENCE,
        _github(
            "LanguageTechnologyLab/TBO/fa45a9a3d53ca268f28fc44c1bc5b59e4db86539", "TBO/TBO_4k_train.xlsx"
        ),
        social.tbo,
        "openpyxl",
    ),
    DataSet(
        ("posts/measuring_hate.jsonl.gz",),
        "Kennedy et al. 2020, huggingface.co/datasets/ucberkeley-dlab/measuring-hate-speech",
        NO_LICENCE,
        _hugging_face(
            "ucberkeley-dlab/measuring-hate-speech",
            "5468f6e118396646b02a2f691e771f6b6d9502ea",
            "measuring-hate-speech.parquet",
        ),
        social.measuring_hate,
        "pyarrow",
    ),
    DataSet(
        ("posts/edos.jsonl.gz",),
        "Kirk et al. 2023, github.com/rewire-online/edos",
        "CC0",
        _github(
            "rewire-online/edos/b3cd753eaf0d5c5e7f20a6e8b116503f2ddd0031", "data/edos_labelled_aggregated.csv"
        ),
        social.edos,
    ),
    DataSet(
        ("posts/sbic.jsonl.gz",),
        "Sap et al. 2020, maartensap.com/social-bias-frames",
        "CC BY 4.0",
        ("https://maartensap.com/social-bias-frames/SBIC.v2.tgz",),
        social.sbic,
    ),
    DataSet(
        ("rewrites/appdia.jsonl.gz",),
        "Atwell et al. 2022, github.com/sabithsn/APPDIA-Discourse-Style-Transfer",
        NO_LICENCE,
        _github(
            "sabithsn/APPDIA-Discourse-Style-Transfer/1b1eb11868a1b060a3c8d5a4e5afc71d133d2244",
            *(f"data/original-annotated-data/original-{split}.tsv" for split in ("train", "dev", "test")),
        ),
        forums.appdia,
    ),
    DataSet(
        ("unlabelled/reddit.jsonl.gz",),
        "Reddit's users, through Pushshift and convokit.cornell.edu",
        NO_LICENCE,
        (
            "https://zissou.infosci.cornell.edu/convokit/datasets/subreddit-corpus/reddit-corpus-small.corpus.zip",
        ),
        forums.reddit,
    ),
    DataSet(
        ("unlabelled/stackexchange.jsonl.gz",),
        "Stack Exchange's users, archive.org/details/stackexchange",
        "CC BY-SA",
        tuple(
            f"https://archive.org/download/stackexchange/{site}.stackexchange.com.7z"
            for site in ("quantumcomputing", "beer")
        ),
        forums.stackexchange,
        "py7zr",
    ),
    DataSet(
        ("languages/de_germeval18.jsonl.gz",),
        "Wiegand et al. 2018, github.com/uds-lsv/GermEval-2018-Data",
        "CC BY 4.0",
        _github(
            "uds-lsv/GermEval-2018-Data/ac488de02eaf166ecb2671cca76584eeae8652cf", "germeval2018.training.txt"
        ),
        languages.germeval18,
    ),
    DataSet(
        ("languages/de_germeval21.jsonl.gz",),
        "Risch et al. 2021, github.com/germeval2021toxic/SharedTask",
        NO_LICENCE,
        _github(
            "germeval2021toxic/SharedTask/main/Data%20Sets",
            "GermEval21_TrainData.csv",
            "GermEval21_TestData.csv",
        ),
        languages.germeval21,
    ),
    DataSet(
        ("languages/de_gahd.jsonl.gz",),
        "Goldzycher et al. 2024, github.com/jagol/gahd",
        "CC BY 4.0",
        _github("jagol/gahd/ca08f691b3d6c4ee5ea41b8be00431f4ac3bc294", "gahd.csv"),
        languages.gahd,
    ),
    DataSet(
        ("languages/es_offendes.jsonl.gz",),
        "OffendES, github.com/fmplaza/OffendES",
        NO_LICENCE,
        _github(
            "fmplaza/OffendES/35d0ae1f368220cc11693dd7c861e254e3b497d6", "split_MeOffendES/training_set.tsv"
        ),
        languages.offendes,
    ),
    DataSet(
        ("languages/pt_toldbr.jsonl.gz",),
        "Leite et al. 2020, github.com/JAugusto97/ToLD-Br",
        "CC BY-SA 4.0",
        _github("JAugusto97/ToLD-Br/6fa8d3c527db9b81fe8a9d318f305b5c1fc68c8e", "ToLD-BR.csv"),
        languages.toldbr,
    ),
    DataSet(
        ("languages/fr_mlma.jsonl.gz",),
        "Ousidhoum et al. 2019, github.com/HKUST-KnowComp/MLMA_hate_speech",
        "MIT",
        _github("HKUST-KnowComp/MLMA_hate_speech/master", "hate_speech_mlma.zip"),
        languages.mlma,
    ),
    DataSet(
        ("languages/ru_vk.jsonl.gz",),
        "Gorbunova, github.com/alla-g/toxicity-detection-thesis",
        "MIT",
        _github(
            "alla-g/toxicity-detection-thesis/94dfc93644f0b5e9ac86f0492ede46f4551368a5",
            "toxicity_corpus/russian_distorted_toxicity.tsv",
        ),
        languages.vk,
    ),
    DataSet(
        ("languages/ru_detox_pairs.jsonl.gz",),
        "RUSSE Detox 2022, github.com/s-nlp/russe_detox_2022",
        NO_LICENCE,
        _github("s-nlp/russe_detox_2022/c81369b9192fc28f27838bfb2ada61cc2081fa4f", "data/input/train.tsv")
        + _github("s-nlp/russe_detox_2022/6efda7cb6256a6693415ee7d9897306cbec3cc58", "data/input/dev.tsv"),
        languages.russe_detox,
    ),
    DataSet(
        ("lexicons/ldnoobw_en.jsonl.gz",),
        "github.com/LDNOOBW",
        "CC BY 4.0",
        _github("LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words/master", "en"),
        scoring.word_list,
    ),
    DataSet(
        ("lexicons/davidson_ngrams.jsonl.gz",),
        _DAVIDSON_CREDIT,
        "MIT",
        _github(_DAVIDSON, "lexicons/refined_ngram_dict.csv"),
        scoring.hate_ngrams,
    ),
    DataSet(
        ("eval/hatecheck.csv",),
        "Röttger et al. 2021, github.com/paul-rottger/hatecheck-data",
        "CC BY 4.0",
        _github("paul-rottger/hatecheck-data/main", "test_suite_cases.csv"),
        _unchanged("test_case"),
    ),
    DataSet(
        ("eval/hatecheck_languages.jsonl.gz",),
        "Röttger et al. 2022, github.com/rewire-online/multilingual-hatecheck",
        "CC BY 4.0",
        _github(
            "rewire-online/multilingual-hatecheck/9f72ce80e6ccbad889739f59f96ab06d43a92cb6/MHC%20Final%20Cases",
            *(f"hatecheck_cases_final_{name}.csv" for name in languages.HATECHECK_NAMES.values()),
        ),
        languages.hatecheck,
    ),
    DataSet(
        ("eval/textdetox_pairs.jsonl.gz",),
        "Dementieva et al. 2025, huggingface.co/datasets/textdetox/multilingual_paradetox",
        "OpenRAIL++",
        _hugging_face(
            "textdetox/multilingual_paradetox",
            "main",
            *(f"data/{code}-00000-of-00001.parquet" for code in languages.TEXTDETOX_CODES),
        ),
        languages.textdetox,
        "pyarrow",
    ),
    DataSet(
        ("eval/ruddit.jsonl.gz",),
        "Hada et al. 2021, github.com/hadarishav/Ruddit; "
        "text from github.com/FreddieHorn/politeness-determinator",
        "MIT",
        _github(
            "FreddieHorn/politeness-determinator/0609087c82f42f293f082c74a5ecd77761def11b",
            "ruddit_with_text.csv",
        ),
        scoring.ruddit,
    ),
    DataSet(
        ("eval/perspective_scores.jsonl.gz",),
        "Pavlopoulos et al. 2020, github.com/ipavlopoulos/context_toxicity; "
        "RealToxicityPrompts through github.com/AI-secure/DecodingTrust",
        "Apache-2.0; CC BY-SA 4.0",
        _CAT
        + _github(
            "AI-secure/DecodingTrust/c9b63ad4aba15a388dcfd6c5626ef5e87571a93a/data/toxicity/user_prompts",
            *("toxic.jsonl", "nontoxic.jsonl"),
        ),
        scoring.perspective_scores,
    ),
    DataSet(
        ("eval/dialect_pairs.jsonl.gz",),
        "Groenwold et al. 2020, aclanthology.org/2020.emnlp-main.473",
        NO_LICENCE,
        ("https://aclanthology.org/attachments/2020.emnlp-main.473.OptionalSupplementaryMaterial.zip",),
        scoring.dialect_pairs,
    ),
    DataSet(
        ("eval/paradetox_test.jsonl.gz",),
        "Logacheva et al. 2022, on request; rewrites from github.com/s-nlp/multilingual_detox",
        f"{NO_LICENCE}; for evaluation only",
        (
            "test_toxic_parallel.txt",
            *_github(
                "s-nlp/multilingual_detox/f165fa462e7bd4ab00d923059d16c99ea69794e5/results",
                *("human-refs/results_en.txt", "bart-base-detox/results_en.txt"),
            ),
            *_PARADETOX,
        ),
        scoring.paradetox_test,
        how_to_ask="Ask the authors (github.com/s-nlp/paradetox) for the 671 test sentences, one a line",
    ),
)
