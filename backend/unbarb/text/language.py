"""Whether a comment is clearly in a language other than English."""

import threading
from collections.abc import Sequence

from unbarb.text.lexicon import Lexicon
from unbarb.text.words import OTHER_SCRIPT, Word

_FEWEST_WORDS = 3
_FAMILIAR_SHARE = 0.6
# The identifier loads its model on first use, which must happen once.
_IDENTIFIER_LOCK = threading.Lock()


def is_english(text: str, words: Sequence[Word], lexicon: Lexicon) -> bool:
    """True when in doubt. Most comments are settled by their vocabulary, without loading the identifier."""
    forms = [word for word in words if word.form.isalpha()]
    if not text.isascii():
        letters = "".join(word.form for word in forms)
        if 2 * len(OTHER_SCRIPT.findall(letters)) > max(len(letters), 3):
            return False
    if len(forms) < _FEWEST_WORDS:
        return True
    if sum(word.form.lower() in lexicon for word in forms) > _FAMILIAR_SHARE * len(forms):
        return True
    import py3langid

    with _IDENTIFIER_LOCK:
        language, _ = py3langid.classify(" ".join(text[word.start : word.end] for word in forms[:200]))
    return language == "en"
