"""Languages for the fake detectors, which know each by its greeting."""

import re
from dataclasses import replace

READ = ("en", "es")
GREETINGS = {"Hello": "en", "Hola": "es", "Merhaba": "tr"}


def with_language(analysis, text):
    """The first greeting gives the language, and a Turkish one anywhere leaves the text unchecked."""
    codes = [GREETINGS[word] for word in re.findall("|".join(GREETINGS), text)] or ["en"]
    return replace(analysis, english=codes[0] == "en", language=codes[0], checked={*codes} <= {*READ})
