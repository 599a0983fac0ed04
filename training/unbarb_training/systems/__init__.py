"""One trainable system a file."""
