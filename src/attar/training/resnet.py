"""ResNet-18 on Chemception's pictures. Its parts are named as in timm, whose weights it loads.

A plain ResNet learns little from turned pictures in the minutes that a CPU allows, so this one
has four additions:

- The channels are spread over eight planes, so that nitrogen, oxygen and the halogens differ from
  carbon by more than a shade.
- Each atom's pixel (element, hybridisation and charge) looks up a learned vector. It is added to
  the first stage's input, and the sum over atoms goes straight to the head. On Factor Xa this sum
  carries most of the accuracy.
- The head reads the mean of all four stages.
- In training only, a side task names the picture's commonest Morgan environments.
"""

from pathlib import Path

import torch
from torch import Tensor, nn

from attar.support.errors import AttarError
from attar.support.progress import log
from attar.training.networks import HIDDEN_WIDTH, Branch

WEIGHTS = "timm/resnet18.a1_in1k"
_STEM_STRIDE = 4
_ATOM_WIDTH = 256
_POOLED_WIDTH = _ATOM_WIDTH + 64 + 128 + 256 + 512
_FILTER_SPREAD = 0.03

# As numbers, nitrogen (7) and oxygen (8) look nearly like carbon (6), so the network first gives
# the common elements planes of their own. Each plane enters the pretrained filters as a colour.
_PLANE_COLOURS = (
    (1.0, 1.0, 1.0),  # any bond
    (1.5, 0.0, -1.5),  # bond order above one
    (0.5, 0.5, 0.5),  # hybridisation
    (-3.0, 0.0, 6.0),  # nitrogen
    (6.0, -3.0, -3.0),  # oxygen
    (-3.0, 6.0, -3.0),  # halogen
    (3.0, 3.0, -3.0),  # atomic number above oxygen's
    (-3.0, 0.0, 3.0),  # charge
)


def _planes(picture: Tensor) -> Tensor:
    order, number, hybridisation, charge = picture.unbind(dim=1)
    halogen = (number == 9) | (number == 17) | (number == 35) | (number == 53)
    planes = (
        order.clamp(max=1),
        2 * torch.relu(order - 1),
        hybridisation,
        (number == 7).float(),
        (number == 8).float(),
        halogen.float(),
        torch.log(number.clamp(min=8) / 8),
        charge.clamp(-1, 1),
    )
    return torch.stack(planes, dim=3).permute(0, 3, 1, 2)


class _AtomVectors(nn.Module):
    """A learned vector for each pixel that holds an atom, summed over the stem's cells.

    An atom's Gasteiger charge tells its neighbourhood, but only in the third decimal, which a
    filter cannot read. So the pixel's values are looked up, with the charge in wide and in
    narrow bins. Without this, a few minutes on a CPU teach the network almost nothing.
    """

    _ELEMENTS = (6, 7, 8, 9, 16, 17)
    _BINS = (25, 200)  # over charges from -0.5 to 0.5
    _GAIN = 20  # so that the vectors grow to the size of the stem's output within an epoch

    def __init__(self) -> None:
        super().__init__()
        kinds = 4 * (len(self._ELEMENTS) + 1)
        self.table = nn.Parameter(0.003 * torch.randn(kinds * sum(self._BINS), _ATOM_WIDTH))

    def forward(self, picture: Tensor, maps: Tensor) -> tuple[Tensor, Tensor]:
        """The stem's maps with the atoms' vectors added, and the vectors' sum for each picture."""
        owner, down, across = torch.nonzero(picture[:, 1]).unbind(dim=1)
        _, number, hybridisation, charge = picture.permute(0, 2, 3, 1)[owner, down, across].unbind(
            1
        )
        element = sum(
            code * (number == known).long() for code, known in enumerate(self._ELEMENTS, 1)
        )
        row = (4 * element + hybridisation.clamp(max=3).long()) * sum(self._BINS)
        place, (wide, narrow) = (charge + 0.5).clamp(0, 0.999), self._BINS
        vectors = self._GAIN * (
            self.table.index_select(0, row + (place * wide).long())
            + self.table.index_select(0, row + wide + (place * narrow).long())
        )
        count, width, side, _ = maps.shape
        cell = (owner * side + down // _STEM_STRIDE) * side + across // _STEM_STRIDE
        cells = maps.permute(0, 2, 3, 1).reshape(-1, width)
        cells = cells.scatter_add(0, cell[:, None].expand(-1, width), vectors[:, :width])
        total = vectors.new_zeros((count, _ATOM_WIDTH))
        total = total.scatter_add(0, owner[:, None].expand_as(vectors), vectors)
        return cells.reshape(count, side, side, width).permute(0, 3, 1, 2), total


class _Block(nn.Module):
    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        stride = after // before
        self.conv1 = nn.Conv2d(before, after, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(after)
        self.conv2 = nn.Conv2d(after, after, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(after)
        shortcut = [nn.Conv2d(before, after, 1, stride, bias=False), nn.BatchNorm2d(after)]
        self.downsample = nn.Sequential(*(shortcut if stride > 1 else ()))

    def forward(self, maps: Tensor) -> Tensor:
        change = self.bn2(self.conv2(torch.relu(self.bn1(self.conv1(maps)))))
        return torch.relu(self.downsample(maps) + change)


def _layer(before: int, after: int) -> nn.Sequential:
    return nn.Sequential(_Block(before, after), _Block(after, after))


class ImageNetwork(Branch):
    """ResNet-18 on pictures (molecules, 4, side, side) of any side.

    The head reads the atoms' vectors and the mean of every stage, not of the last alone: early
    stages see a few bonds at a time, so their means count functional groups.
    """

    inputs = ("picture",)

    def __init__(self, outputs: int, dropout: float = 0.25) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(len(_PLANE_COLOURS), 64, 7, 2, 3, bias=False)
        self.bn1 = nn.BatchNorm2d(64)
        self.pool = nn.MaxPool2d(3, 2, 1)
        self.layer1, self.layer2 = _layer(64, 64), _layer(64, 128)
        self.layer3, self.layer4 = _layer(128, 256), _layer(256, 512)
        self.atoms = _AtomVectors()
        self.body = nn.Sequential(
            nn.BatchNorm1d(_POOLED_WIDTH),
            nn.Dropout(dropout),
            nn.Linear(_POOLED_WIDTH, HIDDEN_WIDTH),
            nn.BatchNorm1d(HIDDEN_WIDTH),
            nn.SiLU(),
            nn.Dropout(dropout),
        )
        self.head = nn.Linear(HIDDEN_WIDTH, outputs)
        self.to(memory_format=torch.channels_last)  # faster convolutions on a CPU

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        maps = self.pool(torch.relu(self.bn1(self.conv1(_planes(picture)))))
        maps, atoms = self.atoms(picture, maps)
        pooled = [atoms]
        for layer in (self.layer1, self.layer2, self.layer3, self.layer4):
            maps = layer(maps)
            pooled.append(maps.mean(dim=(2, 3)))
        hidden = self.body(torch.cat(pooled, dim=1))
        return self.head(hidden), hidden

    def start_from(self, path: Path) -> None:
        """Take an ImageNet ResNet-18's weights, all but its classifier."""
        from safetensors.torch import load_file

        state = {name: part for name, part in load_file(path).items() if name[:3] != "fc."}
        colours = torch.tensor(_PLANE_COLOURS)
        state["conv1.weight"] = torch.einsum("pc,ochw->ophw", colours, state["conv1.weight"])
        # Normalisation follows each filter, so shrinking it changes only how fast it can learn.
        for filters in (part for part in state.values() if part.dim() == 4):
            filters *= _FILTER_SPREAD / filters.std()
        self.load_state_dict({**self.state_dict(), **state})


def pretrained_weights() -> Path:
    """The file of ImageNet weights, downloaded on first use."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(WEIGHTS, "model.safetensors"), str):
        return Path(cached)
    log.info(f"Downloading the {WEIGHTS} weights (47 MB, once) from Hugging Face.")
    try:
        return Path(hf_hub_download(WEIGHTS, "model.safetensors"))
    except Exception as error:  # the hub's errors and its HTTP client's share no narrower base
        raise AttarError(
            f"Could not download the {WEIGHTS} weights ({type(error).__name__}). "
            "Check the connection, or train without them: --from-scratch."
        ) from error
