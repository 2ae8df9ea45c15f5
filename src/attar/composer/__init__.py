"""Composing accords and whole perfumes. docs/how-it-works.md gives the steps."""
