"""The published span systems, each behind `interface.SpanSystem`."""
