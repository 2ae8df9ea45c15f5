"""The few bottles that would add most to a shelf."""
