"""Scores for detectors and rewriters."""
