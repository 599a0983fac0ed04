"""The bundle for languages other than English. Its word lists and its model each load on first need."""

import logging
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from unbarb.models.bundle import open_bundle
from unbarb.stopping import Stopped
from unbarb.text.language import LanguageFinder

if TYPE_CHECKING:
    from unbarb.detect.tagger import Tagger

COMMONEST = "commonest.json"

Loaded = TypeVar("Loaded")
log = logging.getLogger(__name__)


class OtherLanguages:
    def __init__(self, folder: Path, device: str) -> None:
        self._folder = folder.absolute()
        self._device = device
        self._loaded: dict[str, Any] = {}
        # By process, since a fork can copy a lock while another thread holds it.
        self._loading: dict[tuple[int, str], threading.Lock] = {}

    @property
    def codes(self) -> list[str]:
        """Those that the model reads, without loading it. Empty, once it has failed to load."""
        if "model" in self._loaded and not self.tagger:
            return []
        return self._once("codes", lambda: list(open_bundle(self._folder, ()).settings["languages"]), [])

    @property
    def finder(self) -> LanguageFinder:
        def load() -> LanguageFinder:
            lists = open_bundle(self._folder, [COMMONEST]).file(COMMONEST).read_bytes()
            commonest = msgspec.json.decode(lists, type=dict[str, str])
            return LanguageFinder({code: words.split() for code, words in commonest.items()})

        return self._once("word lists", load, _WITHOUT_LISTS)

    @property
    def tagger(self) -> "Tagger | None":
        def load() -> "Tagger":
            from unbarb.detect.tagger import Tagger

            return Tagger(open_bundle(self._folder), self._device)

        return self._once("model", load, None)

    def _once(self, name: str, load: Callable[[], Loaded], otherwise: Loaded) -> Loaded:
        if name not in self._loaded:
            with self._loading.setdefault((os.getpid(), name), threading.Lock()):
                if name not in self._loaded:
                    self._loaded[name] = _attempt(load, otherwise)
        return self._loaded[name]


_WITHOUT_LISTS = LanguageFinder({})


def _attempt(load: Callable[[], Loaded], otherwise: Loaded) -> Loaded:
    try:
        return load()
    except Stopped:
        raise
    except Exception as error:  # ONNX Runtime's and tokenizers' errors share no narrower base.
        log.warning("Other languages than English go unchecked: %s", " ".join(str(error).split()))
        return otherwise
