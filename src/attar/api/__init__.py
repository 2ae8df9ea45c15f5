"""The public surface: the functions of `attar`, and what else the command line and the page use."""
