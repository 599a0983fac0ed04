"""Whether a comment is toxic, where, and of what category."""
