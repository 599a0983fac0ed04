"""What the systems on a pretrained encoder share."""

from typing import Any

import torch

from unbarb.detect.tagger import TOKENIZER
from unbarb.detect.windows import WindowReader
from unbarb.errors import UnbarbError
from unbarb_training.published.interface import SpanSystem
from unbarb_training.recipe import resolve_base
from unbarb_training.systems.tagger import load_model, save_tokenizer

WINDOW: dict[str, Any] = {"size": 256, "overlap": 48}


class TransformerSystem(SpanSystem):
    def start_from_base(self, columns: int, head: Any) -> Any:
        torch.manual_seed(self.recipe.seed)
        base = resolve_base(self.recipe.base, self.run.parent)
        try:
            save_tokenizer(base, self.folder)
            return load_model(base, columns, head)
        except (OSError, ValueError) as error:
            raise UnbarbError(
                f"Could not load {base!r}, the base of {self.recipe.name}: {str(error).splitlines()[0]} "
                "Name a Hugging Face encoder that this computer can download, or a folder."
            ) from error

    def window_reader(self) -> WindowReader:
        return WindowReader(self.folder / TOKENIZER, **WINDOW)
