"""Speed and memory, measured the way that users meet them. `scripts/benchmark` runs this package."""
