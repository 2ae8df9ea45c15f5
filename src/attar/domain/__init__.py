"""The values that pass between layers, the descriptors and the units."""
