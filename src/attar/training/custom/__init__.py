"""`attar train`. PyTorch and scikit-learn are imported only for the kinds that need them."""
