"""Civil rewrites of toxic comments."""
