"""Trains and scores the published systems, and turns the results into the tables of docs/comparison.md."""
