"""A bundle's readings of many texts, each made once and kept in a file."""

import hashlib
import json
import math
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from unbarb.detect.detector import usable_cores
from unbarb.detect.engine import Engine
from unbarb.detect.scales import SETTING, readings_of
from unbarb.errors import UnbarbError
from unbarb.models.bundle import Bundle
from unbarb.text.words import read_words

Readings = dict[str, np.ndarray]  # the score and each category, a value a text

_TEXTS_BETWEEN_SAVES = 200


def read_texts(bundle: Bundle, texts: Sequence[str], cache: Path | None) -> Readings:
    """The cache names a reading by its model and text, so bundles can share it and none goes stale."""
    settings = {name: value for name, value in bundle.settings.items() if name != SETTING}
    model = json.dumps([bundle.checksums, settings], sort_keys=True)
    keys = [hashlib.sha256(json.dumps([model, text]).encode()).hexdigest() for text in texts]
    try:
        with closing(sqlite3.connect(cache or ":memory:")) as database:
            database.execute("CREATE TABLE IF NOT EXISTS readings (key TEXT PRIMARY KEY, json TEXT)")
            known = dict(database.execute("SELECT key, json FROM readings"))
            if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
                known |= _read_and_save(_engine(bundle), missing, database)
    except sqlite3.Error as error:
        raise UnbarbError(f"Cannot keep readings in {cache} ({error}). Name another file.") from None
    rows = [json.loads(known[key]) for key in keys]
    return {name: np.array([row[name] for row in rows]) for name in rows[0] if all(name in r for r in rows)}


def _read_and_save(engine: Engine, texts: dict[str, str], database: sqlite3.Connection) -> dict[str, str]:
    def read(text: str) -> str:
        # Nothing reaches this threshold, so no time goes into marking words.
        return json.dumps(readings_of(engine.judge(text, read_words(text, engine.lexicon), math.inf, False)))

    found = {}
    with ThreadPoolExecutor(usable_cores()) as pool:
        readings = tqdm(pool.map(read, texts.values()), total=len(texts), unit="text", disable=None)
        for key, reading in zip(texts, readings, strict=True):
            found[key] = reading
            database.execute("INSERT OR REPLACE INTO readings VALUES (?, ?)", (key, reading))
            if len(found) % _TEXTS_BETWEEN_SAVES == 0:
                database.commit()
    database.commit()
    return found


def _engine(bundle: Bundle) -> Engine:
    from unbarb.detect.fallback import Fallback
    from unbarb.detect.tagger import Tagger

    return Tagger(bundle, "cpu") if bundle.kind == "detector" else Fallback(bundle, "cpu")
