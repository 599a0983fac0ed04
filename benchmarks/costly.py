"""Whether a text that is within the limits can stall the server."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException

from benchmarks.figures import Figure, seconds
from benchmarks.server import serving
from benchmarks.setting import Setting, batches, unseen
from benchmarks.slow_inputs import Pattern, search
from unbarb import Detector
from unbarb.detect.languages import OtherLanguages
from unbarb.detect.tagger import LEXICON
from unbarb.errors import UnbarbError
from unbarb.models.bundle import find_bundle
from unbarb.rephrase.passages import find_passages
from unbarb.server import limits, service
from unbarb.text.lexicon import Lexicon
from unbarb.text.prose import keep_quotations
from unbarb.text.words import read_words

_LANGUAGES = OtherLanguages(find_bundle("languages"), "cpu")
# Each is hard on one step: a pattern, normalising, unmasking, the tokenizer, the model, or the spans.
KNOWN = (
    Pattern("", ("@", " ")),
    Pattern("", ("$", " ")),
    Pattern("", ("\ufdfa",)),
    Pattern("", ("\ufdfa", " ")),
    Pattern("a", ("\u0301", "\u0316")),
    Pattern("", ("{letter}", "*", "{letter}", " ")),
    Pattern("", ("{letter}", " ")),
    Pattern("a", ("{han}",)),
    Pattern("", ("{hangul}", " ")),
    Pattern("", ("{emoji}",)),
    Pattern("", ("{letter}", ",")),
    Pattern("", ("ass", ",")),
    Pattern("", ("{emoji}", "{emoji}", "\n", "> ", "{emoji}", "{emoji}", "\n")),
)
_DENSEST = (Pattern("", ("{emoji}",)), Pattern("", ("{han}", "\ufdfa")))
_SHORT_TEXTS = 60
_SEARCHED_LENGTH = 2000
_TRIALS = 600
_MOST_TIMES_PROSE = 5
_SCREENFUL = 12
_PAGES = 5
_SETTLING_SECONDS = 2


def costly(setting: Setting) -> Iterator[Figure]:
    longest = 30_000 if setting.quick else limits.TEXT_CHARACTERS
    length = longest // 10
    prose = " ".join(setting.posts)
    read = partial(_read, Lexicon.load(find_bundle("detector", setting.models) / LEXICON))
    patterns = [*KNOWN, *search(read, _SEARCHED_LENGTH, setting.size(_TRIALS))[:3]]
    tagger, fallback = setting.detector("onnx"), setting.detector("lime")
    fallback.analyze("Das Wetter ist heute wirklich schön, іdіоt.")  # It loads the tables that both use.

    yield from _short_texts(tagger, setting.posts[:_SHORT_TEXTS])
    usual = seconds(tagger.analyze, prose[:length])
    yield Figure(f"{length:,} characters of prose", usual, "s")
    costs = {each: seconds(tagger.analyze, each.text(length)) / usual for each in patterns}
    for pattern, cost in costs.items():
        yield Figure(f"  {pattern}", cost, "times", at_most=_MOST_TIMES_PROSE)
    cost, pattern = _slowest(fallback.analyze, patterns, length)
    yield Figure(f"  the fallback's slowest, {pattern}", cost / usual, "times", at_most=_MOST_TIMES_PROSE)
    yield Figure("  that against its own prose", cost / seconds(fallback.analyze, prose[:length]), "times")

    usual = seconds(tagger.analyze, prose[:longest])
    yield Figure(f"{longest:,} characters of prose", usual, "s")
    # Only the reader's time can grow faster than the text, so its slowest may be another one here.
    for pattern in dict.fromkeys([max(costs, key=costs.__getitem__), _slowest(read, patterns, longest)[1]]):
        cost = seconds(tagger.analyze, pattern.text(longest)) / usual
        yield Figure(f"  {pattern}", cost, "times", at_most=_MOST_TIMES_PROSE)


def passages(setting: Setting) -> Iterator[Figure]:
    """A rephrase also judges its text, so finding the passages should cost no more than judging prose."""
    length = limits.REPHRASE_CHARACTERS
    usual = seconds(setting.detector().analyze, " ".join(setting.posts)[:length])
    yield Figure(f"judging {length:,} characters of prose", usual, "s")
    for pattern in search(find_passages, _SEARCHED_LENGTH, setting.size(_TRIALS))[:3]:
        cost = seconds(find_passages, pattern.text(length)) / usual
        yield Figure(f"  finding passages in {pattern}", cost, "times", at_most=1)


def stall(setting: Setting) -> Iterator[Figure]:
    """Every place in every lane but the page's own is kept busy with the largest and costliest requests."""
    per_page = service.PAGE_REQUEST_CHARACTERS // service.PAGE_TEXT_CHARACTERS
    bulk = [_request(each, limits.TEXTS, limits.TEXT_CHARACTERS) for each in KNOWN[-service.BULK_PLACES :]]
    pages = [_request(each, per_page, service.PAGE_TEXT_CHARACTERS) for each in KNOWN]
    drafts = [{"text": f"You idiot. {each.text(limits.REPHRASE_CHARACTERS - 11)}"} for each in KNOWN]
    load: list[tuple[str, object]] = []
    load += [("/v1/analyze", bulk[index % len(bulk)]) for index in range(service.BULK_PLACES)]
    load += [("/v1/analyze", pages[index % len(pages)]) for index in range(service.PAGE_PLACES - 1)]
    load += [("/v1/rephrase", drafts[index % len(drafts)]) for index in range(service.REPHRASE_PLACES)]
    screens = batches(setting.posts, _SCREENFUL)[:_PAGES]
    with ThreadPoolExecutor(len(load)) as clients, serving(setting) as server:
        alone = [seconds(server.analyze, screen) for screen in screens]
        callers = [clients.submit(_repeat, partial(server.post, path, body)) for path, body in load]
        time.sleep(_SETTLING_SECONDS)
        beside = [seconds(server.analyze, unseen(screen, 0)) for screen in screens]
        megabytes = server.megabytes()
        stopping = seconds(server.stop)
    for caller in callers:
        caller.result()
    yield Figure(f"a page of {_SCREENFUL} comments alone, slowest of {_PAGES}", max(alone), "s")
    yield Figure(f"the same beside {len(load)} of the costliest requests", max(beside), "s", at_most=2)
    yield Figure("memory under that load", megabytes, "MB")
    yield Figure("from SIGTERM to the end, under that load", stopping, "s", at_most=3)


def _short_texts(detector: Detector, posts: list[str]) -> Iterator[Figure]:
    """A short text may have more tokens a character than a long one."""

    def cost(texts: list[str]) -> float:
        return sum(seconds(detector.analyze, text) for text in texts)

    for length in (8, 40):
        prose = list({post[:length] for post in posts})
        most = max(cost([each.text(length, seed) for seed in range(len(prose))]) for each in _DENSEST)
        times = most / cost(prose)
        yield Figure(f"the costliest of {length} characters", times, "times", at_most=_MOST_TIMES_PROSE)


def _read(lexicon: Lexicon, text: str) -> None:
    for part in (text, keep_quotations(text)):
        _LANGUAGES.finder.sort(part, read_words(part, lexicon))


def _slowest(work: Callable[[str], object], patterns: list[Pattern], length: int) -> tuple[float, Pattern]:
    return max((seconds(work, pattern.text(length)), pattern) for pattern in patterns)


def _request(pattern: Pattern, most_texts: int, length: int) -> dict[str, list[str]]:
    text = pattern.text(length)
    return {"texts": [text] * min(most_texts, limits.REQUEST_BYTES // len(json.dumps({"texts": [text]})))}


def _repeat(post: Callable[[], tuple[int, object]]) -> None:
    """Until the server stops."""
    with suppress(OSError, HTTPException):
        while (status := post()[0]) == 200:
            continue
        if status != 503:
            raise UnbarbError(f"A costly request got {status}, so the load was not what it should be.")
