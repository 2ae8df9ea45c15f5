"""From a formula to a finished product: its batch, verdict, allergen label and report."""
