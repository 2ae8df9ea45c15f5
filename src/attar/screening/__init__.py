"""Predicting many molecules: any model, any size of file, on all cores or on a cluster."""
