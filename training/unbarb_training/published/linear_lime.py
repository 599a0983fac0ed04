"""LR-LIME and LSVM-LIME: a linear post classifier over TF-IDF, whose probability LIME shares among words."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from unbarb.detect.fallback_lime import explain
from unbarb.detect.fallback_svm import Svm, terms_of
from unbarb.detect.heads import sigmoid
from unbarb.text.words import Word
from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.metrics.gate import fit_calibration
from unbarb_training.published.interface import SpanSystem, WordScores, lower_forms

_WEIGHTS = "weights.json"
_NO_DAMPING = 1e-9  # Not zero, which a post with no known word would divide by.


class _Probability(Svm):
    """The fallback explains a margin, and the published systems a probability."""

    def margins_keeping(self, forms: Sequence[str], distinct: Sequence[str], kept: np.ndarray) -> np.ndarray:
        return sigmoid(super().margins_keeping(forms, distinct, kept))


class _LinearLime(SpanSystem):
    classifies_posts = True

    @abstractmethod
    def fit_logits(self, features: Any, labels: np.ndarray) -> tuple[np.ndarray, float]:
        """The weights and bias whose sum is the logit of "toxic"."""

    def learn(self, benchmark: Benchmark) -> None:
        posts = self.post_labels(benchmark)
        tf_idf = TfidfVectorizer(analyzer=terms_of, min_df=2, sublinear_tf=True)
        features = tf_idf.fit_transform(_forms(words) for words, _ in posts)
        weights, bias = self.fit_logits(features, np.array([label for _, label in posts]))
        terms = tf_idf.get_feature_names_out().tolist()
        Svm(terms, tf_idf.idf_, weights.tolist(), bias, _NO_DAMPING).save(self.folder / _WEIGHTS)

    def score_words(self, posts: Sequence[list[Word]]) -> list[WordScores]:
        classifier = _Probability.load(self.folder / _WEIGHTS)

        def explained(words: list[Word]) -> WordScores:
            scores, forms = np.zeros(len(words)), _forms(words)
            if forms:
                scores[[word.markable for word in words]] = explain(classifier, forms)
            return WordScores(scores, float(sigmoid(classifier.margin(forms))))

        with threadpool_limits(1):  # The matrices are too small to share out.
            return list(map(explained, posts))


class LogisticLime(_LinearLime):
    def fit_logits(self, features: Any, labels: np.ndarray) -> tuple[np.ndarray, float]:
        fitted = LogisticRegression(solver="liblinear", random_state=self.recipe.seed).fit(features, labels)
        return fitted.coef_[0], float(fitted.intercept_[0])


class SvmLime(_LinearLime):
    def fit_logits(self, features: Any, labels: np.ndarray) -> tuple[np.ndarray, float]:
        svm = LinearSVC(random_state=self.recipe.seed)
        folds = StratifiedKFold(3, shuffle=True, random_state=self.recipe.seed)
        margins = cross_val_predict(svm, features, labels, cv=folds, method="decision_function")
        scale, bias = fit_calibration(margins, labels)
        svm.fit(features, labels)
        return scale * svm.coef_[0], scale * float(svm.intercept_[0]) + bias


def _forms(words: list[Word]) -> list[str]:
    return lower_forms(word for word in words if word.markable)
