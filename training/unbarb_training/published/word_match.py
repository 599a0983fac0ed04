"""HATE-MATCH and TRAIN-MATCH: look the words up in a table."""

import json
from collections import Counter
from collections.abc import Sequence

import numpy as np

from unbarb.errors import UnbarbError
from unbarb.text.words import Word
from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.data.files import read_rows
from unbarb_training.published.interface import SpanSystem, WordScores, lower_forms

_PHRASES = "phrases.json"


class _WordMatch(SpanSystem):
    def score_words(self, posts: Sequence[list[Word]]) -> list[WordScores]:
        phrases = json.loads((self.folder / _PHRASES).read_bytes())
        lengths = {phrase.count(" ") + 1 for phrase in phrases}

        def look_up(forms: list[str]) -> WordScores:
            scores = np.zeros(len(forms))
            for length in lengths:
                for first in range(len(forms) - length + 1):
                    place = slice(first, first + length)
                    if score := phrases.get(" ".join(forms[place])):
                        scores[place] = scores[place].clip(min=score)
            return WordScores(scores)

        return [look_up(lower_forms(words)) for words in posts]

    def _save(self, phrases: dict[str, float]) -> None:
        (self.folder / _PHRASES).write_text(json.dumps(phrases), encoding="utf-8")


class HateMatch(_WordMatch):
    def learn(self, benchmark: Benchmark) -> None:
        if not self.recipe.word_lists:
            raise UnbarbError(f"{self.recipe.name} has no word_lists. Name a file of the data folder.")
        rows = (row for name in self.recipe.word_lists for row in read_rows(benchmark.corpus.data, name))
        self._save({" ".join(lower_forms(self.read(row["text"]))): 1.0 for row in rows})


class TrainMatch(_WordMatch):
    """A word's score is the share of its uses in training that lay in a span."""

    def learn(self, benchmark: Benchmark) -> None:
        uses: Counter[str] = Counter()
        marked: Counter[str] = Counter()
        for words, shares in self.word_shares(benchmark.train):
            uses.update(forms := lower_forms(words))
            marked.update(form for form, share in zip(forms, shares, strict=True) if share > 0.5)
        self._save({form: count / uses[form] for form, count in marked.items()})
