"""Builds `weights/language`: MiniLM, tuned on model-written scenes, and a word list."""

import copy
import random
from collections import defaultdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from attar.accords.library import load_library
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.language.scene_model import token_ids
from attar.support.model_folder import save_arrays, write_description
from attar.support.progress import log, progress
from attar.training.sentence_encoder import Encoder
from attar.training.shipped.language_examples import (
    Example,
    epoch_examples,
    folded,
    plain_words,
    written_examples,
)

_SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_NEURONS = 704  # of each layer's 1,536
_PRUNING_BATCHES = 80
_PLAIN_WORDS = 5000  # the commonest words, most of which have no smell
_EPOCHS = 8
_BATCH = 32
_LEARNING_RATE = 1.5e-4
_HEAD_LEARNING_RATE = 4e-3
_ANCHORING = 2.0  # the weight of staying near MiniLM's own embedding, which keeps what it knows

Batch = tuple[Tensor, list[Example]]


def _batches(examples: list[Example], ids: dict[str, int], rng: random.Random) -> list[Batch]:
    """Shuffled batches, each of texts with the same number of tokens."""
    by_length = defaultdict(list)
    for example in rng.sample(examples, len(examples)):
        tokens = token_ids(example.text, ids)
        by_length[len(tokens)].append((tokens, example))
    groups = [
        same[at : at + _BATCH] for same in by_length.values() for at in range(0, len(same), _BATCH)
    ]
    rng.shuffle(groups)
    return [(torch.tensor([t for t, _ in group]), [e for _, e in group]) for group in groups]


def _loss(logits: Tensor, examples: list[Example]) -> Tensor:
    """Cross-entropy over the descriptors, plus that of being off topic, summed over the texts."""
    targets = torch.zeros(len(examples), len(DESCRIPTORS))
    for row, example in enumerate(examples):
        for name, weight in example.descriptors.items():
            targets[row, INDEX[name]] = weight
    topic = functional.binary_cross_entropy_with_logits(
        logits[:, -1],
        torch.tensor([float(not example.descriptors) for example in examples]),
        torch.tensor([example.topic_weight for example in examples]),
        reduction="sum",
    )
    return 2 * topic - (targets * logits[:, :-1].log_softmax(-1)).sum()


def _tune(encoder: Encoder, batches: list[Batch]) -> None:
    teacher = copy.deepcopy(encoder).eval()
    encoder.eval().prune([ids for ids, _ in batches[:_PRUNING_BATCHES]], _NEURONS)
    groups = [{"params": part.parameters()} for part in (encoder.layers, encoder.head)]
    optimiser = torch.optim.AdamW(groups, fused=True)
    rates = [_LEARNING_RATE, _HEAD_LEARNING_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, len(batches), pct_start=0.1, anneal_strategy="linear"
    )
    encoder.train()
    for ids, examples in progress(batches, "Tuning the scene model"):
        with torch.autocast("cpu", enabled=torch.backends.cpu.get_cpu_capability() == "AVX512"):
            embeddings = encoder(ids)
            with torch.no_grad():
                anchors = teacher(ids)
        drift = (1 - functional.cosine_similarity(embeddings, anchors)).sum()
        optimiser.zero_grad()
        ((_loss(encoder.head(embeddings), examples) + _ANCHORING * drift) / _BATCH).backward()
        torch.nn.utils.clip_grad_norm_(encoder.parameters(), 2.0)
        optimiser.step()
        schedule.step()
    encoder.eval()


@torch.no_grad()
def _scene_embeddings(encoder: Encoder, ids: dict[str, int]) -> dict[str, Tensor]:
    """For each scene of the accord library, the unit mean embedding of its names and its idea."""
    embeddings = {}
    for accord in load_library().accords.values():
        if accord.kind == "scene":
            texts = (accord.subject, accord.about, *accord.aliases)
            each = [encoder(torch.tensor([token_ids(folded(text), ids)]))[0] for text in texts]
            embeddings[accord.name] = functional.normalize(torch.stack(each).mean(0), dim=0)
    return embeddings


def build(output: Path) -> None:
    """Write the model into the folder `output`. Downloads MiniLM (90 MB) once."""
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file
    from spellchecker import SpellChecker

    log.info("Downloading %s (90 MB), unless it is in the cache.", _SOURCE)
    vocabulary, weights = (
        Path(hf_hub_download(_SOURCE, name, revision=_REVISION))
        for name in ("vocab.txt", "model.safetensors")
    )
    tokens = vocabulary.read_text("utf-8").split("\n")
    words = [token for token in tokens if token.isascii() and token.isalpha() and len(token) > 2]
    rows = [
        row
        for row, token in enumerate(tokens)
        if (token.isascii() and (token.lstrip("#").isalpha() or len(token.removeprefix("##")) == 1))
        or token in ("[CLS]", "[SEP]")
    ]
    ids = {tokens[row]: at for at, row in enumerate(rows)}

    torch.manual_seed(0)
    rng = random.Random(0)
    encoder = Encoder(load_file(weights), rows, len(DESCRIPTORS) + 1)
    written, plain = written_examples(), plain_words(words[:_PLAIN_WORDS])
    epochs = (epoch_examples(written, plain, rng) for _ in range(_EPOCHS))
    _tune(encoder, [batch for examples in epochs for batch in _batches(examples, ids, rng)])
    scenes = _scene_embeddings(encoder, ids)

    save_arrays(output / "model.safetensors", encoder.arrays(torch.stack([*scenes.values()])))
    description = {"labels": DESCRIPTORS, "accords": [*scenes], "layers": len(encoder.layers)}
    write_description(output, description | {"tokens": " ".join(ids)})
    english = {*words, *(w for w in SpellChecker().word_frequency if w.isascii() and w.isalpha())}
    (output / "english.txt").write_text(f" {' '.join(sorted(english))} \n", "utf-8")
