"""Benchmarks that anyone can rerun: one module for each, whose `run` returns its figures."""
