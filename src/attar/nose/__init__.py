"""One person's nose: how their perception departs from the predictions.

"Too loud" makes a material 2.5 times as strong, "too faint" 2.5 times weaker, and "cannot smell"
4 times weaker with a quarter of its main notes. Stars, and five or more notes rated together, are
routine ratings. Anything else was singled out as a surprise, so it is trusted more, and teaches
nothing of the person's general way with the scales.
"""
