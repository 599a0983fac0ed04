"""Comments a second: against the usual model, and over HTTP against the library."""

from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.figures import Figure, seconds
from benchmarks.server import serving
from benchmarks.setting import Setting, batches, unseen
from unbarb.detect.detector import usable_cores

_BASELINE = "google-bert/bert-base-uncased"
_DETOXIFY_LABELS = 6
_ROUNDS = 3
_TIMES_BERT = 20  # It holds without VNNI too.
_EXTENSION_BATCH = 12
_BULK_BATCH = 250


def speed(setting: Setting) -> Iterator[Figure]:
    detector, bert = setting.detector(), _load_bert()
    bert(setting.posts[:2])
    for name, texts in {**setting.forums, "toxic posts": setting.posts}.items():
        sample = texts[: setting.size(100)]
        # The two take turns, so that a change in the machine's load falls on both.
        rounds = [
            (seconds(detector.analyze_many, unseen(sample, number)), seconds(bert, sample))
            for number in range(_ROUNDS)
        ]
        ours, theirs = map(median, zip(*rounds, strict=True))
        bound = _TIMES_BERT if name in setting.forums else None
        yield Figure(f"{len(sample)} {name}", len(sample) / ours, "comments/s")
        yield Figure("  BERT-base in float32 torch", len(sample) / theirs, "comments/s")
        yield Figure("  against it", theirs / ours, "times", at_least=bound)


def http(setting: Setting) -> Iterator[Figure]:
    detector = setting.detector()
    posts = setting.posts[: setting.size(1000)]
    with serving(setting) as server:

        def send(texts: list[str], size: int) -> None:
            for batch in batches(texts, size):
                server.analyze(batch)

        server.analyze(posts[:_EXTENSION_BATCH])
        rounds = [
            (
                seconds(detector.analyze_many, unseen(posts, number)),
                seconds(send, unseen(posts, 2 * number), _BULK_BATCH),
                seconds(send, unseen(posts, 2 * number + 1), _EXTENSION_BATCH),
            )
            for number in range(_ROUNDS)
        ]
    library, bulk, small = map(median, zip(*rounds, strict=True))
    yield Figure("the library", len(posts) / library, "comments/s")
    yield Figure(
        f"HTTP, {_BULK_BATCH} comments a request", 100 * library / bulk, "% of the library", at_least=80
    )
    yield Figure(f"HTTP, {_EXTENSION_BATCH} comments a request", 100 * library / small, "% of the library")


def _load_bert() -> Callable[[list[str]], None]:
    """Detoxify's architecture, called as it usually is: a comment at a time, on every core."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()  # It warns that the head is untrained, which costs no time.
    torch.set_num_threads(usable_cores())
    tokenizer = transformers.AutoTokenizer.from_pretrained(_BASELINE)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        _BASELINE, num_labels=_DETOXIFY_LABELS
    )

    def classify(texts: list[str]) -> None:
        with torch.inference_mode():
            for text in texts:
                model(**tokenizer(text, return_tensors="pt", truncation=True)).logits.sigmoid()

    return classify
