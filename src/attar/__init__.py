"""Describe a smell in words; get a formula you can weigh from the bottles you own."""

import lazy_loader

# __init__.pyi lists the names. Each is imported on first use, so that start-up stays quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
