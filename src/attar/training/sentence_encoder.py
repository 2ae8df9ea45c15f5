"""MiniLM in PyTorch, narrowed and quantised into the arrays that `language.scene_model` runs."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from attar.language.scene_model import HEADS, MAX_TOKENS

WIDTH = 384
_DROPOUT = 0.1
_TOKEN_STEP = 0.335  # of a vector's root mean square: the best step for 16 levels of a normal law


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


def _norm(weight: Tensor, bias: Tensor) -> nn.LayerNorm:
    layer = nn.LayerNorm(WIDTH, eps=1e-12)
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


class Layer(nn.Module):
    """One BERT layer, made from the pretrained tensors whose names begin with `prefix`."""

    def __init__(self, tensors: dict[str, Tensor], prefix: str) -> None:
        super().__init__()

        def pair(name: str) -> tuple[Tensor, Tensor]:
            return tensors[f"{prefix}.{name}.weight"], tensors[f"{prefix}.{name}.bias"]

        parts = [pair(f"attention.self.{part}") for part in ("query", "key", "value")]
        self.project = _linear(*(torch.cat(three) for three in zip(*parts, strict=True)))
        self.mix = _linear(*pair("attention.output.dense"))
        self.mix_norm = _norm(*pair("attention.output.LayerNorm"))
        self.widen = _linear(*pair("intermediate.dense"))
        self.narrow = _linear(*pair("output.dense"))
        self.norm = _norm(*pair("output.LayerNorm"))

    def attend(self, states: Tensor) -> Tensor:
        """The first half of the layer, over (texts, tokens, width) states."""
        projected = self.project(states).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*projected).transpose(1, 2).flatten(2)
        change = functional.dropout(self.mix(mixed), _DROPOUT, self.training)
        states = self.mix_norm(states + change)
        return states

    def activations(self, attended: Tensor) -> Tensor:
        """The feed-forward neurons' outputs."""
        return functional.gelu(self.widen(attended), approximate="tanh")

    def forward(self, states: Tensor) -> Tensor:
        """The next layer's states."""
        attended = self.attend(states)
        change = self.narrow(self.activations(attended))
        states = self.norm(attended + functional.dropout(change, _DROPOUT, self.training))
        return states

    def prune(self, inputs: Sequence[Tensor], neurons: int) -> None:
        """Keep the neurons that matter most on some inputs, and refit them to stand in for all."""
        wide = torch.cat([self.activations(self.attend(batch)).flatten(0, 1) for batch in inputs])
        kept = (wide.std(0) * self.narrow.weight.norm(dim=0)).topk(neurons).indices.sort().values
        features = functional.pad(wide[:, kept], (0, 1), value=1)
        ridge = features.T @ features + torch.eye(neurons + 1)
        fitted = torch.linalg.solve(ridge, features.T @ self.narrow(wide))
        self.widen = _linear(self.widen.weight[kept], self.widen.bias[kept])
        self.narrow = _linear(fitted[:-1].T, fitted[-1])


class Encoder(nn.Module):
    """MiniLM over some rows of its vocabulary, with a linear head. Token vectors stay fixed."""

    def __init__(self, tensors: dict[str, Tensor], rows: list[int], outputs: int) -> None:
        super().__init__()
        vectors = tensors["embeddings.word_embeddings.weight"][rows]
        self.token_steps = _TOKEN_STEP * vectors.square().mean(1).sqrt()
        self.token_levels = (vectors / self.token_steps[:, None] + 7.5).round().clamp(0, 15)
        self.positions = (
            tensors["embeddings.position_embeddings.weight"][:MAX_TOKENS]
            + tensors["embeddings.token_type_embeddings.weight"][0]
        )
        self.norm = _norm(*(tensors[f"embeddings.LayerNorm.{part}"] for part in ("weight", "bias")))
        self.layers = nn.ModuleList(Layer(tensors, f"encoder.layer.{at}") for at in range(6))
        self.head = nn.Linear(WIDTH, outputs)

    def _first_states(self, ids: Tensor) -> Tensor:
        vectors = (self.token_levels[ids] - 7.5) * self.token_steps[ids, None]
        states: Tensor = self.norm(vectors + self.positions[: ids.shape[1]])
        return states

    def forward(self, ids: Tensor) -> Tensor:
        """The (texts, width) embeddings of (texts, tokens) ids, which have no padding."""
        states = self._first_states(ids)
        for layer in self.layers:
            states = layer(states)
        return states.float().mean(1)

    @torch.no_grad()
    def prune(self, batches: Sequence[Tensor], neurons: int) -> None:
        """Narrow each layer's feed-forward part in turn, guided by some batches of ids."""
        states = [self._first_states(ids) for ids in batches]
        for layer in self.layers:
            assert isinstance(layer, Layer)
            layer.prune(states, neurons)
            states = [layer.eval()(batch) for batch in states]

    def arrays(self, accords: Tensor) -> dict[str, np.ndarray]:
        """What ships. `accords` are the unit embeddings of the accords that the model may name."""
        tensors = {**self.state_dict(), "positions": self.positions}
        tensors |= {"accords.weight": accords, "accords.bias": torch.zeros(len(accords))}
        for name, weight in list(tensors.items()):
            if name.endswith(".weight") and weight.ndim == 2:
                scale = weight.abs().amax(1) / 127
                tensors[name] = (weight / scale[:, None]).round().to(torch.int8)
                tensors[name.replace(".weight", ".scale")] = scale
        high, low = self.token_levels.to(torch.uint8).chunk(2, dim=1)
        tensors |= {"tokens.weight": high * 16 + low, "tokens.scale": self.token_steps}
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}
