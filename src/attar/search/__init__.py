"""Finding the materials and ratios that best meet a brief."""
