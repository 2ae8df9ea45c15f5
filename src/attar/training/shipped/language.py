"""Builds `weights/language`: word vectors distilled from MiniLM, two heads, and a word list."""

import csv
import json
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from attar.datasets.location import data_file
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.language import entries
from attar.language.cues import CUES, FILLERS
from attar.language.parser import notes_in
from attar.language.phrases import match_phrases
from attar.language.tokens import tokenise
from attar.language.word_model import NO_SMELL
from attar.support.files import cache_dir

Array = NDArray[np.float32]
Example = tuple[list[str], Array, float]  # words, a distribution over the labels, a weight

_OURS = Path(__file__).with_name("language_data")
_SOURCE = (
    "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/"
    "751bff37182d3f1213fa05d7196b954e230abad9/"
)
_CHECKSUMS = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
}
_WIDTH = 112
_HIDDEN = 256
_EPOCHS = 12


def _content(text: str) -> list[str]:
    words = [token.word for token in tokenise(text)]
    return [w for w in words if w.isascii() and w.isalpha() and w not in CUES and w not in FILLERS]


def _target(main: tuple[str, ...], background: tuple[str, ...] = ()) -> Array:
    target = np.zeros(len(DESCRIPTORS) + 1, np.float32)
    for place, name in enumerate(main):
        target[INDEX[name]] += 0.5**place
    for name in background:
        target[INDEX[name]] += 0.15
    if not main:
        target[-1] = 1
    return target / target.sum()


def _examples(lexicon: entries.Lexicon) -> list[Example]:
    found = [(_content(phrase), lexicon.get(phrase)) for phrase in lexicon.lines]
    return [
        (words, _target(entry.main, entry.background), 0.4 if entry.doubtful else 1.0)
        for words, entry in found
        if words and entry
    ]


def _is_smell(word: str) -> bool:
    return match_phrases(tokenise(word), entries.shipped_lexicon())[0].kind == "smell"


def _catalogue() -> list[Example]:
    """GoodScents' free-text descriptions, labelled with the descriptors among their tags."""
    with data_file("goodscents/data_rw_odor.csv").open(encoding="utf-8", newline="") as file:
        rows = [(_content(r["Description"]), notes_in(r["Tags"])[:4]) for r in csv.DictReader(file)]
    return [(words, _target(notes), 0.2) for words, notes in rows if words and notes]


def _word_pieces(word: str, ids: dict[str, int]) -> list[int]:
    pieces, start = [], 0
    while start < len(word):
        prefix = "##" if start else ""
        end = next(e for e in range(len(word), start, -1) if prefix + word[start:e] in ids)
        pieces.append(ids[prefix + word[start:end]])
        start = end
    return [ids["[CLS]"], *pieces, ids["[SEP]"]]


def _encode(words: list[str], model: str, ids: dict[str, int]) -> Array:
    """MiniLM's sentence embedding of each word on its own."""
    import onnxruntime

    session = onnxruntime.InferenceSession(model, providers=["CPUExecutionProvider"])
    pieces = [_word_pieces(word, ids) for word in words]
    vectors = np.zeros((len(words), 384), np.float32)
    for length in {len(row) for row in pieces}:
        same = [at for at, row in enumerate(pieces) if len(row) == length]
        for start in range(0, len(same), 256):
            batch = same[start : start + 256]
            given = np.array([pieces[at] for at in batch], np.int64)
            feed = {"attention_mask": np.ones_like(given), "token_type_ids": np.zeros_like(given)}
            vectors[batch] = session.run(None, {"input_ids": given, **feed})[0].mean(axis=1)
    return vectors


def _unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _distil(vectors: Array) -> NDArray[np.int8]:
    centred = _unit(vectors) - _unit(vectors).mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :_WIDTH]
    reduced = _unit(centred @ axes)
    return np.round(np.clip(reduced * 320, -127, 127)).astype(np.int8)


def _fit_notes(inputs: Array, examples: list[Example]) -> dict[str, Array]:
    import torch

    torch.manual_seed(0)
    hidden, out = torch.nn.Linear(_WIDTH, _HIDDEN), torch.nn.Linear(_HIDDEN, len(DESCRIPTORS) + 1)
    head = torch.nn.Sequential(hidden, torch.nn.ReLU(), torch.nn.Dropout(0.3), out)
    x = torch.from_numpy(inputs)
    y = torch.from_numpy(np.stack([target * weight for _, target, weight in examples]))
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.02)
    steps = _EPOCHS * -(-len(x) // 128)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(x)).split(128):
            noisy = x[batch] + 0.03 * torch.randn(len(batch), _WIDTH)
            optimiser.zero_grad()
            (-(y[batch] * head(noisy).log_softmax(-1)).sum(-1).mean()).backward()
            optimiser.step()
            schedule.step()
    layers = {"hidden": hidden, "notes": out}
    return {
        f"{name}.{part}": tensor.detach().numpy()
        for name, layer in layers.items()
        for part, tensor in layer.named_parameters()
    }


def _fit_topic(inputs: Array, off_topic: list[bool], weights: list[float]) -> dict[str, Array]:
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=4, max_iter=500).fit(inputs, off_topic, weights)
    return {
        "topic.weight": fitted.coef_[0].astype(np.float32),
        "topic.bias": fitted.intercept_.astype(np.float32),
    }


def build(output: Path) -> None:
    """Write the model into the folder `output`. Downloads MiniLM (90 MB) once."""
    import pooch
    from safetensors.numpy import save
    from spellchecker import SpellChecker

    source = pooch.create(cache_dir() / "minilm", _SOURCE, registry=dict(_CHECKSUMS))
    tokens = Path(source.fetch("vocab.txt")).read_text("utf-8").split("\n")
    ids = {token: at for at, token in enumerate(tokens)}
    common = {token for token in tokens if token.isascii() and token.isalpha() and len(token) > 2}

    things = _examples(entries.shipped_lexicon())
    scenes = _examples(entries.Lexicon(entries.read_lexicon_file(_OURS / "scenes.txt")))
    lines = (_OURS / "no_smell.txt").read_text("utf-8").splitlines()
    texts = [_content(text) for line in lines if line[0] != "#" for text in line.split("|")]
    unrelated = [(words, _target(()), 1.0) for words in texts if words]
    smelly = {word for words, _, _ in things + scenes for word in words}
    words = sorted(common | smelly | {word for text in texts for word in text})
    # Most words that the lexicon lacks have no smell. That is surest of frequent words (those with
    # low ids) and of words that only qualify others, as "old" does; the rest weigh little.
    seen = Counter(word for text, _, _ in things + scenes for word in text)
    unlisted = [word for word in sorted(common) if not _is_smell(word)]
    others = [([w], _target(()), max(min(2500 / ids[w], 1), 0.25) + seen[w] / 4) for w in unlisted]

    table = _distil(_encode(words, source.fetch("onnx/model.onnx"), ids))
    rows = {word: at for at, word in enumerate(words)}

    def pooled(examples: list[Example]) -> Array:
        chosen = ([rows[word] for word in text if word in rows] for text, _, _ in examples)
        return _unit(np.stack([table[at].sum(axis=0, dtype=np.float32) for at in chosen]))

    described = [example for example in _catalogue() if any(word in rows for word in example[0])]
    examples = things + scenes + described + unrelated + others
    topical = things + scenes + unrelated
    weights = [w * 150 / len(things) for _, _, w in things] + [1.5] * len(scenes)
    off_topic = [False] * len(weights) + [True] * len(unrelated)
    tensors: dict[str, np.ndarray] = {
        "vectors": table,
        **_fit_notes(pooled(examples), examples),
        **_fit_topic(pooled(topical), off_topic, weights + [1.0] * len(unrelated)),
    }
    english = common | {w for w in SpellChecker().word_frequency if w.isascii() and w.isalpha()}

    (output / "model.safetensors").write_bytes(save(tensors))
    description = {"format": 1, "labels": [*DESCRIPTORS, NO_SMELL], "words": " ".join(words)}
    (output / "model.json").write_text(json.dumps(description) + "\n", "utf-8")
    (output / "english.txt").write_text(f" {' '.join(sorted(english))} \n", "utf-8")
