import numpy as np
import pytest

torch = pytest.importorskip("torch")

from attar.language.scene_model import SceneModel, token_ids  # noqa: E402
from attar.support.model_folder import save_arrays, write_description  # noqa: E402
from attar.training.sentence_encoder import WIDTH, Encoder  # noqa: E402
from attar.training.shipped.language_examples import written_examples  # noqa: E402

TOKENS = ["[CLS]", "[SEP]", "wet", "dog", "##s", "a"]


def pretrained():
    """Random tensors under MiniLM's names."""
    shapes = {f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")}
    shapes |= {"attention.output.dense": (WIDTH, WIDTH), "intermediate.dense": (32, WIDTH)}
    shapes |= {"output.dense": (WIDTH, 32)}
    shapes |= dict.fromkeys(("attention.output.LayerNorm", "output.LayerNorm"), (WIDTH,))
    named = {f"encoder.layer.{at}.{name}": shapes[name] for at in range(6) for name in shapes}
    named |= {f"embeddings.{n}_embeddings": (64, WIDTH) for n in ("word", "position", "token_type")}
    named["embeddings.LayerNorm"] = (WIDTH,)
    tensors = {f"{n}.weight": 0.05 * torch.randn(s) + (len(s) == 1) for n, s in named.items()}
    return tensors | {f"{name}.bias": 0.05 * torch.randn(shape[0]) for name, shape in named.items()}


def test_the_numpy_model_matches_the_network_that_it_was_saved_from(tmp_path):
    torch.manual_seed(0)
    encoder = Encoder(pretrained(), list(range(len(TOKENS))), 3).eval()
    encoder.prune([torch.randint(len(TOKENS), (8, 5))], 16)
    save_arrays(tmp_path / "model.safetensors", encoder.arrays(torch.ones(1, WIDTH)))
    described = {"labels": ["rose", "mint"], "accords": ["rain"], "tokens": " ".join(TOKENS)}
    write_description(tmp_path, described | {"layers": 6})
    ids = token_ids("a wet dogs", {token: at for at, token in enumerate(TOKENS)})
    assert ids == [0, 5, 2, 3, 4, 1]
    expected = encoder(torch.tensor([ids]))[0].detach().numpy()
    np.testing.assert_allclose(SceneModel(tmp_path).embed("a wet dogs"), expected, atol=0.1)


def test_no_written_example_is_a_benchmark_brief():
    from attar.benchmarks.briefs import TEST

    tested = TEST.read_text("utf-8").lower()
    assert [e.text for e in written_examples() if f'"text": "{e.text.lower()}"' in tested] == []
