"""Training. Needs the `train` extra; nothing that runs a trained model imports it."""
