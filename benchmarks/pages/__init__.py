"""Measurements of the extension in real Chromium."""
