"""Caracole beside its peers and baselines. Run one with `python -m benchmarks.NAME`."""
