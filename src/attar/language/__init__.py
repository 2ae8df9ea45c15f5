"""From words to a brief: the built-in parser, and the one that asks a language model."""
