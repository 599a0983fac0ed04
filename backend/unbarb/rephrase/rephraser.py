"""The public rephraser: who answers, and within what time. Its model loads when a comment first needs it."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from unbarb import stopping
from unbarb.detect.detector import Detector
from unbarb.errors import BundleError
from unbarb.models.bundle import Bundle, ModelsFolder, bundle_name, find_bundle, open_bundle
from unbarb.rephrase.comment import NothingToChange, checked_suggestions
from unbarb.rephrase.generators.chat import ChatGenerator, RewriterUnavailable
from unbarb.rephrase.generators.interface import BuiltIn, Refused
from unbarb.rephrase.judge import Judge, Limits
from unbarb.rephrase.passages import own_passages
from unbarb.rephrase.results import Rephrasing, Suggestion

_MOST_SUGGESTIONS = 3
# For a whole request, with room to end the step under way before ten seconds are up.
BUDGET_SECONDS = 8.5
# The part of it that the user's own model gets, so that the built-in one can still answer.
REWRITER_SECONDS = 6.5
_OUT_OF_TIME = "There was not time to rephrase all of this. Try a shorter part."
_ONLY_ENGLISH = "unbarb rephrases only English, unless it is given a rewriter of your own."
_ANSWERED_INSTEAD = "The built-in model answered, because your rewriter {}."
_NOBODY_ANSWERED = "The built-in model rephrases only English, and your rewriter {}."


class _NotEnglish(Exception):
    pass


@dataclass(frozen=True)
class _Settings:
    generator: str = "t5"
    limits: Limits = field(default_factory=Limits)


class Rephraser:
    """Offers civil versions of a toxic comment. One instance can serve many threads.

    `rewriter` is the address of a language model on this computer that speaks OpenAI's chat format, and
    `rewriter_model` its name there.
    """

    def __init__(
        self,
        detector: Detector | None = None,
        device: str = "auto",
        models: ModelsFolder = None,
        *,
        rewriter: str | None = None,
        rewriter_model: str | None = None,
    ) -> None:
        self._chat = None if rewriter is None else ChatGenerator(rewriter, rewriter_model, REWRITER_SECONDS)
        self._detector = detector or Detector(device=device, models=models)
        self._device = device
        self._folder = find_bundle("rephraser", models).absolute()
        self._generator: BuiltIn | None = None
        # By process, since a fork can copy a lock while another thread holds it.
        self._loading: dict[int, threading.Lock] = {}

    def __getstate__(self) -> dict[str, Any]:
        """The copy loads its own model."""
        settings = {name: vars(self)[name] for name in ("_chat", "_detector", "_device", "_folder")}
        return settings | {"_generator": None, "_loading": {}}

    @cached_property
    def model(self) -> str | None:
        """Internal: the bundle's name, for health checks; None if it cannot be read."""
        return bundle_name(self._folder)

    def rephrase(self, text: str) -> Rephrasing:
        """Up to three suggestions, best first, or the reason why there is none."""
        if not isinstance(text, str):
            raise TypeError(f"The text is {type(text).__name__}. Pass the comment as a str.")
        deadline = time.monotonic() + BUDGET_SECONDS
        found: list[Suggestion] = []
        notices: list[str] = []
        try:
            with stopping.stop_when(lambda: time.monotonic() > deadline):
                for suggestion in islice(self._suggest(text, notices.append), _MOST_SUGGESTIONS):
                    found.append(suggestion)  # One at a time, so that running out of time loses none.
        except NothingToChange:
            return Rephrasing([], "not_toxic")
        except _NotEnglish:
            return Rephrasing([], "not_english", " ".join(notices) or _ONLY_ENGLISH)
        except Refused:
            return Rephrasing([], "no_civil_version")
        except stopping.Stopped:
            stopping.check()
            notices += [] if found else [_OUT_OF_TIME]
        return Rephrasing(found, None if found else "no_civil_version", " ".join(notices) or None)

    def _suggest(self, text: str, notify: Callable[[str], None]) -> Iterator[Suggestion]:
        english = self._judge.read(text).english
        # A bundle's limits count on its own model to refuse too, and that reads only English.
        judge = self._judge if english else Judge(self._detector, Limits())
        if judge.is_civil(text):
            raise NothingToChange
        if judge.is_harmful(text) or judge.hides_harm(text, own_passages(text)):
            raise Refused
        if not english and not judge.read(text).toxic:
            raise NothingToChange
        if self._chat:
            if english and self._built_in().refuses(text):
                raise Refused
            try:
                if suggestions := list(checked_suggestions(text, self._chat, judge)):
                    yield from suggestions
                    return
                problem = "gave no rewrite that was both civil and true to the text"
            except RewriterUnavailable as error:
                problem = str(error)
            notify((_ANSWERED_INSTEAD if english else _NOBODY_ANSWERED).format(problem))
        if not english:
            raise _NotEnglish
        yield from checked_suggestions(text, self._built_in(), judge)

    @cached_property
    def _bundle(self) -> Bundle:
        return open_bundle(self._folder)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._detector, self._bundle.read_settings(_Settings).limits)

    def _built_in(self) -> BuiltIn:
        with self._loading.setdefault(os.getpid(), threading.Lock()):
            self._generator = self._generator or _load_generator(self._bundle, self._judge, self._device)
        return self._generator


def _load_generator(bundle: Bundle, judge: Judge, device: str) -> BuiltIn:
    kind = bundle.read_settings(_Settings).generator
    if kind == "t5":
        from unbarb.rephrase.generators.t5.generator import T5Generator

        return T5Generator(bundle, judge, device)
    if kind == "bart":
        from unbarb.rephrase.generators.bart.generator import BartGenerator

        return BartGenerator(bundle, judge, device)
    raise BundleError(f"{bundle.folder} holds a {kind} model, which this unbarb cannot run. Upgrade unbarb.")
