"""The next trial of a formula: a few changes that meet a wish."""
