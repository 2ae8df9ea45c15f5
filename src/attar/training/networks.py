"""The branches of an ensemble. Each maps named arrays to logits and a hidden state."""

import torch
from torch import Tensor, nn

from attar.chemistry.fingerprints import COUNT_WIDTH, PROPERTY_WIDTH
from attar.chemistry.graphs import ATOM_WIDTH, BOND_KINDS

HIDDEN_WIDTH = 256


class Branch(nn.Module):
    """`forward` takes the arrays named in `inputs` and gives (logits, hidden state)."""

    inputs: tuple[str, ...]
    head: nn.Linear


def _dense(before: int, after: int, dropout: float) -> list[nn.Module]:
    return [nn.Linear(before, after), nn.BatchNorm1d(after), nn.SiLU(), nn.Dropout(dropout)]


class _Standardise(nn.BatchNorm1d):
    """Scales descriptors; the large epsilon keeps a rare group's count from exploding."""

    def __init__(self) -> None:
        super().__init__(PROPERTY_WIDTH, eps=0.05, affine=False)


class FingerprintNetwork(Branch):
    """A multilayer perceptron on fingerprint counts and descriptors."""

    inputs = ("counts", "properties")

    def __init__(self, outputs: int, width: int = 512, dropout: float = 0.6) -> None:
        super().__init__()
        self.standardise = _Standardise()
        self.body = nn.Sequential(
            *_dense(COUNT_WIDTH + PROPERTY_WIDTH, width, dropout),
            *_dense(width, HIDDEN_WIDTH, dropout / 2),
        )
        self.head = nn.Linear(HIDDEN_WIDTH, outputs)

    def forward(self, counts: Tensor, properties: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.body(torch.cat([counts, self.standardise(properties)], dim=1))
        return self.head(hidden), hidden


def _sum_by(values: Tensor, index: Tensor, rows: int) -> Tensor:
    total = values.new_zeros((rows, values.shape[1]))
    if torch.onnx.is_in_onnx_export():  # index_add is faster, but exports without the adding
        return total.scatter_add(0, index[:, None].expand_as(values), values)
    return total.index_add_(0, index, values)


class _MessageStep(nn.Module):
    """h' = h + relu(norm(W h + U Σ relu(h_neighbour + bond)))."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.bonds = nn.Parameter(0.3 * torch.randn(BOND_KINDS, width))
        self.update = nn.Sequential(nn.Linear(2 * width, width), nn.BatchNorm1d(width), nn.ReLU())

    def forward(self, states: Tensor, source: Tensor, target: Tensor, kind: Tensor) -> Tensor:
        messages = torch.relu(states.index_select(0, source) + self.bonds.index_select(0, kind))
        received = _sum_by(messages, target, states.shape[0])
        return states + self.update(torch.cat([states, received], dim=1))


class GraphNetwork(Branch):
    """Message passing over atoms, summed into a molecule and read beside its descriptors."""

    inputs = ("atoms", "edges", "owners", "properties")

    def __init__(
        self, outputs: int, width: int = 96, steps: int = 4, dropout: float = 0.25
    ) -> None:
        super().__init__()
        self.embed = nn.Linear(ATOM_WIDTH, width)
        self.steps = nn.ModuleList(_MessageStep(width) for _ in range(steps))
        self.readout = nn.Sequential(nn.Linear(width, HIDDEN_WIDTH), nn.ReLU())
        self.scale = nn.BatchNorm1d(HIDDEN_WIDTH)
        self.standardise = _Standardise()
        self.body = nn.Sequential(
            nn.Dropout(dropout / 2),
            *_dense(HIDDEN_WIDTH + PROPERTY_WIDTH, 384, dropout),
            *_dense(384, HIDDEN_WIDTH, dropout),
        )
        self.head = nn.Linear(HIDDEN_WIDTH, outputs)

    def forward(
        self, atoms: Tensor, edges: Tensor, owners: Tensor, properties: Tensor
    ) -> tuple[Tensor, Tensor]:
        source, target, kind = (edges[:, column].contiguous() for column in range(3))
        states = self.embed(atoms)
        for step in self.steps:
            states = step(states, source, target, kind)
        pooled = torch.log1p(_sum_by(self.readout(states), owners, properties.shape[0]))
        hidden = self.body(torch.cat([self.scale(pooled), self.standardise(properties)], dim=1))
        return self.head(hidden), hidden
