"""The command line: thin callers of the library, one module for each command."""
