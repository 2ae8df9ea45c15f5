import random

from rapidfuzz import fuzz, process

from attar.materials.lookalikes import Lookalikes


def test_skipping_unlike_texts_changes_no_answer():
    chance = random.Random(0)
    texts = ["".join(chance.choices("abc é1ж", k=chance.randint(1, 12))) for _ in range(600)]
    index, found = Lookalikes(texts[:500]), 0
    for typed in (*texts[500:], "", "a" * 300):
        expected = process.extract(typed, texts[:500], scorer=fuzz.ratio, score_cutoff=72, limit=5)
        assert index.nearest(typed, 72, 5) == [text for text, _, _ in expected]
        found += len(expected)
    assert found > 50
