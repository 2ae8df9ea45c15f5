"""How a material leaves a blotter."""

from attar.support.numeric import Floats

_HALF_LIFE_HOURS_AT_1_MMHG = 0.4
_SHORTEST_HALF_LIFE_HOURS = 0.1  # paper holds on to a little of even a gas
_HALVING = 2**0.5 - 1


def half_life(log_pressure: Floats) -> Floats:
    """Hours until half is gone, from log10 vapour pressure in mmHg."""
    return _SHORTEST_HALF_LIFE_HOURS + _HALF_LIFE_HOURS_AT_1_MMHG * 10 ** (-0.5 * log_pressure)


def half_life_of_hours(blotter_hours: Floats) -> Floats:
    """The half-life that is typical of the table's molecules that are smelled for so long."""
    return 0.35 * blotter_hours**0.55 * (1 + (blotter_hours / 280) ** 2)


def remaining(half_lives: Floats, hours: Floats | float) -> Floats:
    """The part still there. The tail is slower than exponential: the last traces sit deepest."""
    return 1 / (1 + _HALVING * hours / half_lives) ** 2
