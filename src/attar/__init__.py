"""Describe a smell in words; get a formula you can weigh from the bottles you own."""
