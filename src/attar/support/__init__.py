"""Errors, atomic files, the disk cache and progress."""
