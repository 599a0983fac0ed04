"""The public detector: picks an engine, spreads work over the cores, and remembers recent answers."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from unbarb.detect.decision import with_quoted
from unbarb.detect.engine import Engine
from unbarb.detect.extension_settings import read_extension_settings
from unbarb.detect.languages import OtherLanguages
from unbarb.detect.results import SENSITIVITIES, Analysis, Sensitivity
from unbarb.detect.routing import Router
from unbarb.detect.scales import Scale
from unbarb.detect.word_lists import WordLists
from unbarb.errors import DeviceError
from unbarb.models.bundle import ModelsFolder, find_bundle, open_bundle
from unbarb.models.devices import check_device_name
from unbarb.text.prose import keep_quotations

ENGINES = ("auto", "onnx", "lime")
_CACHED_ANSWERS = 4096
_LONGEST_CACHED_TEXT = 2000
_UNPICKLED_MODELS = 4
_TEXTS_A_TASK = 8

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Status:
    engine: str
    device: str
    model: str
    fallback_reason: str | None
    thresholds: Mapping[str, float]
    scales: Mapping[str, Scale] = field(default_factory=dict)
    languages: Sequence[str] = ("en",)  # those that are read


class _Origin(NamedTuple):
    """What another process needs to load the same model."""

    engine: str
    device: str
    models: Path | None
    identity: str  # shared by a Detector's copies and by no other, whose folder may hold a later export


class _Model:
    """An engine and the model for other languages, with their recent answers."""

    def __init__(self, engine: Engine, device: str, models: ModelsFolder) -> None:
        self.engine = engine
        self.router = Router(engine, OtherLanguages(find_bundle("languages", models), device))
        self._cached = lru_cache(maxsize=_CACHED_ANSWERS)(self._analyze)

    def analyze(self, text: str, threshold: float, assume_toxic: bool) -> Analysis:
        analyze = self._cached if len(text) <= _LONGEST_CACHED_TEXT else self._analyze
        return analyze(text, threshold, assume_toxic)

    def _analyze(self, text: str, threshold: float, assume_toxic: bool) -> Analysis:
        analysis = self.router.analyze(text, threshold, assume_toxic)
        if quotations := keep_quotations(text):
            return with_quoted(analysis, quotations, self.router.analyze(quotations, threshold, False))
        return analysis


class Detector:
    """Says whether comments are toxic, where, and of what category.

    One instance can serve many threads, works in a forked child, and pickles without its weights.
    """

    def __init__(
        self,
        *,
        engine: str = "auto",
        device: str = "auto",
        models: ModelsFolder = None,
        allow: Iterable[str] = (),
        watch: Iterable[str] = (),
        settings: str | os.PathLike[str] | None = None,
    ) -> None:
        if engine not in ENGINES:
            raise ValueError(f"engine must be one of {', '.join(ENGINES)}, not {engine!r}.")
        check_device_name(device)
        self._lists = WordLists(allow, watch, read_extension_settings(settings) if settings else None)
        loaded, self._fallback_reason = _load_engine(engine, device, models)
        self._own_model: _Model | None = _Model(loaded, device, models)
        # The engine that loaded, and not "auto", so that every copy gives the same answers.
        folder = None if models is None else Path(models).absolute()
        self._origin = _Origin(loaded.name, device, folder, uuid4().hex)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_own_model": None}

    @property
    def _model(self) -> _Model:
        return self._own_model or _model_of_copies(self._origin)

    @property
    def status(self) -> Status:
        """Internal: what is running, for health checks."""
        engine, languages = self._model.engine, self._model.router.languages
        running = (engine.name, engine.device, engine.model, self._fallback_reason)
        return Status(*running, engine.thresholds, engine.scales, languages)

    def analyze(self, text: str, sensitivity: Sensitivity = "medium", assume_toxic: bool = False) -> Analysis:
        """With `assume_toxic`, spans are returned even when the comment as a whole is not toxic."""
        return self.analyze_many([text], sensitivity, assume_toxic)[0]

    def analyze_many(
        self, texts: Iterable[str], sensitivity: Sensitivity = "medium", assume_toxic: bool = False
    ) -> list[Analysis]:
        """An Analysis a text, in order. Each is the same as `analyze` gives."""
        if isinstance(texts, str):
            raise TypeError("analyze_many takes a list of texts. For one text, call analyze.")
        if isinstance(texts, Mapping) or hasattr(texts, "columns"):
            raise TypeError(
                "analyze_many takes a list of texts, and would read only the keys of "
                f"a {type(texts).__name__}. Pass its values, or one column."
            )
        if sensitivity not in SENSITIVITIES:
            raise ValueError(f"sensitivity must be one of {', '.join(SENSITIVITIES)}, not {sensitivity!r}.")
        texts = list(texts)
        for index, text in enumerate(texts):
            if not isinstance(text, str):
                raise TypeError(f"Text {index} is {type(text).__name__}. Pass each comment as a str.")
        model = self._model
        threshold = model.engine.thresholds[sensitivity]

        def by_model(text: str) -> Analysis:
            return model.analyze(text, threshold, assume_toxic)

        def answer(text: str) -> Analysis:
            analysis = by_model(text) if assume_toxic else self._lists.judge(text, by_model)
            # The caller may change its copy.
            return replace(
                analysis,
                categories=dict(analysis.categories),
                spans=list(analysis.spans),
                quoted=list(analysis.quoted),
            )

        if len(texts) <= 1:
            return list(map(answer, texts))
        return _on_every_core(answer, texts)


def _on_every_core(answer: Callable[[str], Analysis], texts: list[str]) -> list[Analysis]:
    """In small batches, since a task costs a twentieth of a civil comment."""
    size = max(1, min(_TEXTS_A_TASK, len(texts) // (_TEXTS_A_TASK * usable_cores())))
    batches = (texts[first : first + size] for first in range(0, len(texts), size))
    context = copy_context()  # It holds the caller's conditions for stopping.
    done = _workers(os.getpid()).map(lambda batch: context.copy().run(list, map(answer, batch)), batches)
    return list(chain.from_iterable(done))


@cache
def _workers(process: int) -> ThreadPoolExecutor:
    """A pool for each process, because a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(usable_cores(), thread_name_prefix="unbarb-detect")


@lru_cache(maxsize=_UNPICKLED_MODELS)
def _model_of_copies(origin: _Origin) -> _Model:
    """A worker process unpickles the Detector for every task, and loads its model once."""
    engine, _ = _load_engine(origin.engine, origin.device, origin.models)
    return _Model(engine, origin.device, origin.models)


def _load_engine(engine: str, device: str, models: ModelsFolder) -> tuple[Engine, str | None]:
    if engine == "lime":
        return _load_fallback(device, models), None
    folder = find_bundle("detector", models)
    try:
        from unbarb.detect.tagger import Tagger

        return Tagger(open_bundle(folder), device), None
    except DeviceError:
        raise
    except Exception as error:  # ONNX Runtime's and tokenizers' errors share no narrower base.
        if engine == "onnx":
            raise
        reason = " ".join(str(error).split())
    fallback = _load_fallback(device, models)
    log.warning("Using the less accurate LIME/SVM fallback, because the tagger cannot load: %s", reason)
    return fallback, reason


def _load_fallback(device: str, models: ModelsFolder) -> Engine:
    from unbarb.detect.fallback import Fallback

    return Fallback(open_bundle(find_bundle("fallback", models)), device)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
