"""ResNet-18 on Chemception's pictures. Its parts are named as in timm, whose weights it loads."""

from pathlib import Path

import torch
from torch import Tensor, nn

from attar.core.errors import AttarError
from attar.core.terminal import notice
from attar.training.networks import Branch

WEIGHTS = "timm/resnet18.a1_in1k"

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
    """ResNet-18 on pictures (molecules, 4, side, side) of any side."""

    inputs = ("picture",)

    def __init__(self, outputs: int, dropout: float = 0.25) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(len(_PLANE_COLOURS), 64, 7, 2, 3, bias=False)
        self.bn1 = nn.BatchNorm2d(64)
        self.pool = nn.MaxPool2d(3, 2, 1)
        self.layer1, self.layer2 = _layer(64, 64), _layer(64, 128)
        self.layer3, self.layer4 = _layer(128, 256), _layer(256, 512)
        self.scale = nn.Sequential(nn.BatchNorm1d(512, eps=1e-3), nn.Dropout(dropout))
        self.head = nn.Linear(512, outputs)
        self.head.weight.data *= 0.1
        self.to(memory_format=torch.channels_last)  # faster convolutions on a CPU

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        maps = self.pool(torch.relu(self.bn1(self.conv1(_planes(picture)))))
        maps = self.layer4(self.layer3(self.layer2(self.layer1(maps))))
        hidden = self.scale(maps.mean(dim=(2, 3)))
        return self.head(hidden), hidden

    def start_from(self, path: Path) -> None:
        """Take an ImageNet ResNet-18's weights, all but its classifier."""
        from safetensors.torch import load_file

        state = {name: part for name, part in load_file(path).items() if name[:3] != "fc."}
        colours = torch.tensor(_PLANE_COLOURS)
        state["conv1.weight"] = torch.einsum("pc,ochw->ophw", colours, state["conv1.weight"])
        self.load_state_dict({**self.state_dict(), **state})


def pretrained_weights() -> Path:
    """The file of ImageNet weights, downloaded on first use."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(WEIGHTS, "model.safetensors"), str):
        return Path(cached)
    notice(f"Downloading the {WEIGHTS} weights (47 MB, once) from Hugging Face.")
    try:
        return Path(hf_hub_download(WEIGHTS, "model.safetensors"))
    except Exception as error:  # the hub's errors and its HTTP client's share no narrower base
        raise AttarError(
            f"Could not download the {WEIGHTS} weights ({type(error).__name__}). "
            "Check the connection, or train without them: --from-scratch."
        ) from error
