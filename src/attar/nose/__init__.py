"""One person's nose: how their perception departs from the predictions."""
