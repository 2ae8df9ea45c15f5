"""The models that predict from a structure, as they run."""
