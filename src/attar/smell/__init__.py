"""The predicted smell of materials and of their blends."""
