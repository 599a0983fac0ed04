"""Spans, offsets, normalising and sentences: pure functions."""
