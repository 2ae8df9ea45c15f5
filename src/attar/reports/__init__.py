"""Self-contained HTML reports on a data set and on a model."""
