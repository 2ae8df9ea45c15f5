"""Running the odour models: single molecules, described materials and blends. No PyTorch."""
