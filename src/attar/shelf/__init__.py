"""A user's inventory: reading it, identifying each row, and writing a cleaned copy."""
