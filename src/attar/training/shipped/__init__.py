"""The recipes of the models that ship in the package: one module for each, with a `build`."""
