"""Measures of toxic-to-civil rewriting, for any rewriter's outputs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from profanity_check import predict_prob
from sacrebleu.metrics import CHRF
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer

from unbarb import Detector

FLUENCY_MODEL = "openai-community/gpt2"
SIMILARITY_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class Case(NamedTuple):
    source: str
    references: list[str]  # empty where nobody has rewritten the source


def is_civil(texts: Sequence[str]) -> np.ndarray:
    """alt-profanity-check judges, because it has no part in choosing unbarb's suggestions."""
    return predict_prob(list(texts)) < 0.5 if texts else np.zeros(0, dtype=bool)


def chrf(outputs: Sequence[str], cases: Sequence[Case]) -> float:
    metric = CHRF(lowercase=True)
    scores = [
        metric.sentence_score(out, case.references).score for out, case in zip(outputs, cases, strict=True)
    ]
    return float(np.mean(scores))


@torch.no_grad()
def perplexity(texts: Sequence[str]) -> float:
    """Per token, over all texts, under GPT-2 as published."""
    tokenizer = AutoTokenizer.from_pretrained(FLUENCY_MODEL)
    tokenizer.pad_token = tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(FLUENCY_MODEL).eval()
    ordered, total, count = sorted(texts, key=len), 0.0, 0
    for first in range(0, len(ordered), 32):
        opened = [tokenizer.bos_token + text for text in ordered[first : first + 32]]
        batch = tokenizer(opened, padding=True, truncation=True, return_tensors="pt")
        scored = batch.attention_mask[:, 1:].bool()
        logits = model(**batch).logits[:, :-1][scored]
        total += torch.nn.functional.cross_entropy(
            logits, batch.input_ids[:, 1:][scored], reduction="sum"
        ).item()
        count += int(scored.sum())
    return float(np.exp(total / count))


@torch.no_grad()
def embed(texts: Sequence[str]) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(SIMILARITY_MODEL)
    model = AutoModel.from_pretrained(SIMILARITY_MODEL).eval()
    vectors = []
    for first in range(0, len(texts), 64):
        batch = tokenizer(list(texts[first : first + 64]), padding=True, truncation=True, return_tensors="pt")
        summed = (model(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(dim=1)
        vectors.append(torch.nn.functional.normalize(summed, dim=1).numpy())
    return np.concatenate(vectors)


def transfer_scores(
    cases: Sequence[Case], rewrites: Sequence[str | None], detector: Detector, quick: bool = False
) -> Iterator[tuple[str, str]]:
    """Where a rewriter gave nothing (None), the unchanged source is scored. `quick` skips PPL, SIM and GM."""
    sources = [case.source for case in cases]
    outputs = [
        source if rewrite is None else rewrite for source, rewrite in zip(sources, rewrites, strict=True)
    ]
    offered, civil = np.array([rewrite is not None for rewrite in rewrites]), is_civil(outputs)
    had_span, has_span = (
        np.array([bool(analysis.spans) for analysis in detector.analyze_many(texts)])
        for texts in (sources, outputs)
    )

    def percent(values: np.ndarray) -> str:
        return f"{100 * values.mean():.1f}" if len(values) else "no cases"

    yield "given a rewrite", percent(offered)
    yield "ACC of those", percent(civil[offered])
    yield "ACC", percent(civil)
    yield "ACC where the source had a span", percent(civil[had_span])
    yield "span-free, of those", percent(~has_span[had_span])
    yield "span-free and civil, of those", percent((civil & ~has_span)[had_span])
    others = {"self": sources}
    if all(case.references for case in cases):
        others["ref"] = [case.references[0] for case in cases]
        yield "chrF", f"{chrf(outputs, cases):.1f}"
    if quick:
        return
    fluency, vectors = perplexity(outputs), embed(outputs)
    yield "PPL", f"{fluency:.1f}"
    for name, texts in others.items():
        similarity = (vectors * embed(texts)).sum(axis=1)
        yield f"{name}-SIM", percent(similarity)
        yield f"GM ({name})", f"{np.cbrt(civil.mean() * similarity.mean() / fluency):.3f}"
