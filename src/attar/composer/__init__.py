"""Composing accords and whole perfumes. docs/composing.md follows a brief through the steps."""
