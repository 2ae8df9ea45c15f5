"""The local page and its JSON API: thin callers of the library."""
