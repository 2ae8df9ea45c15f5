"""Users' own data and the models trained on it. Nothing here needs the `train` extra."""
