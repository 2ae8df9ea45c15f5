"""Olfactory displays: choosing a rack of odorants, and turning briefs into its channels' levels."""
