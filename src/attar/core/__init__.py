"""What every layer shares: the descriptors, the values passed between layers, errors, files."""
