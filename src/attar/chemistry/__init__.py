"""Structures: reading, featurising and drawing molecules. Needs RDKit, never PyTorch."""
