"""Timings. Compare figures only within one run."""
