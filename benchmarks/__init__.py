"""Measurements on public data sets; docs/benchmarks.md has the method and the figures."""
