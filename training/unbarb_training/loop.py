"""The training loop that every neural system uses: seeded, resumable, and on a GPU when there is one."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import torch
from tqdm import tqdm

from unbarb.errors import UnbarbError
from unbarb_training.recipe import Schedule

Example = TypeVar("Example")
CHECKPOINT = "checkpoint.pt"
_SECONDS_BETWEEN_CHECKPOINTS = 120
_SORTED_TOGETHER = 4000
_HEAD_PACE = 10


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision(device: torch.device) -> AbstractContextManager[Any]:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    native = (
        torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def make_batches(
    examples: Sequence[Example], length: Callable[[Example], int], batch_tokens: int, rng: random.Random
) -> list[list[Example]]:
    """Shuffled batches of similar lengths, so that little is spent on padding."""
    shuffled = rng.sample(examples, len(examples))
    batches: list[list[Example]] = []
    for first in range(0, len(shuffled), _SORTED_TOGETHER):
        batches.append([])
        for example in sorted(shuffled[first : first + _SORTED_TOGETHER], key=length):
            if batches[-1] and (len(batches[-1]) + 1) * length(example) > batch_tokens:
                batches.append([])
            batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def fit(
    model: torch.nn.Module,
    batches: Sequence[list[Example]],
    loss_of: Callable[[list[Example]], torch.Tensor],
    recipe: Schedule,
    run: Path,
    head: torch.nn.Module | None = None,
) -> None:
    """Train on each batch once, carrying on from any checkpoint. A `head` learns faster than the rest."""
    device = best_device()
    model.to(device).train()
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    eager = set(head.parameters()) if head else set()
    groups = [{"params": [w for w in weights if w not in eager], "pace": 1}]
    groups += [{"params": list(head.parameters()), "pace": _HEAD_PACE}] if head else []
    optimizer = torch.optim.AdamW(groups, recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True)
    checkpoint = run / CHECKPOINT
    settings = {**msgspec.to_builtins(recipe), "steps": len(batches)}
    done, seconds = _resume(checkpoint, settings, model, optimizer) if checkpoint.exists() else (0, 0.0)

    warmup = max(1.0, recipe.warmup_share * len(batches))
    saved_at, average = time.monotonic(), None
    progress = tqdm(range(done, len(batches)), recipe.name, len(batches), initial=done, mininterval=2)
    for step in progress:
        torch.manual_seed(recipe.seed * 1_000_003 + step)  # A resumed run then draws the same dropout.
        rate = min((step + 1) / warmup, (len(batches) - step) / max(1.0, len(batches) - warmup))
        for group in optimizer.param_groups:
            group["lr"] = recipe.learning_rate * rate * group["pace"]
        with mixed_precision(device):
            loss = loss_of(batches[step])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        average = loss.item() if average is None else 0.98 * average + 0.02 * loss.item()
        progress.set_postfix(loss=f"{average:.4f}", refresh=False)
        if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS or step + 1 == len(batches):
            seconds += time.monotonic() - saved_at
            state = {"settings": settings, "done": step + 1, "seconds": seconds, "model": model.state_dict()}
            torch.save({**state, "optimizer": optimizer.state_dict()}, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            saved_at = time.monotonic()
    model.eval()


def seconds_trained(run: Path) -> float:
    """The time that went into the run's checkpoint, over all its sittings."""
    if not (run / CHECKPOINT).exists():
        return 0.0
    return torch.load(run / CHECKPOINT, map_location="cpu", weights_only=True, mmap=True)["seconds"]


def _resume(
    checkpoint: Path, settings: dict[str, Any], model: torch.nn.Module, optimizer: torch.optim.Optimizer
) -> tuple[int, float]:
    state = torch.load(checkpoint, map_location="cpu", weights_only=True)
    if state["settings"] != settings:
        raise UnbarbError(
            f"{checkpoint} comes from another recipe or other data. "
            f"Delete {checkpoint.parent} or rename the recipe."
        )
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return state["done"], state["seconds"]
