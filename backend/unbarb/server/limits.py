"""How much one request may hold."""

TEXT_CHARACTERS = 100_000
REPHRASE_CHARACTERS = 10_000
TEXTS = 256
REQUEST_BYTES = 2 * 1024 * 1024

REQUEST_TOO_LARGE = f"The request is over {REQUEST_BYTES:,} bytes. Send the texts in several requests."
