"""Formulas: what they are predicted to smell of, and how to weigh them."""
