"""These are the parts of `benchmark.py`, each with a `measure(run)`, and what they share."""
