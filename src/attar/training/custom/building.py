"""Building a model of one kind from examples, and choosing the mix that `best` is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from attar.chemistry.features import Features
from attar.chemistry.picture import Grid, Pictures, lay_flat
from attar.chemistry.structure import read_structure
from attar.custom.examples import Examples
from attar.custom.familiarity import Familiarity
from attar.custom.members import Member, Method
from attar.custom.model import CustomModel, Design, Kind
from attar.custom.similarity import SimilarityIndex
from attar.custom.splits import hold_out
from attar.domain.remark import Remark, warning
from attar.models.loading import SHIPPED_MODELS
from attar.support.errors import AttarError
from attar.support.numeric import Floats
from attar.support.progress import log
from attar.training.custom import classical
from attar.training.custom.pretrained import write_pretrained
from attar.training.custom.settings import Settings

Mix = Mapping[Method, float]

CANDIDATES: tuple[Method, ...] = ("knn", "kernel", "forest", "fingerprint", "graph")
VIEWS = 8
_GRAPHS = 2  # in the finished ensemble; one is enough to weigh the method
_SMALLEST_RADIUS_ANGSTROMS = (
    11.0  # so that a model of small molecules can still be asked about others
)
_LEAST_WEIGHT = 0.05


@dataclass(frozen=True)
class Run:
    """What the stages of one training run share."""

    settings: Settings
    checkpoints: Path
    remarks: list[Remark] = field(default_factory=list)
    base: Path = SHIPPED_MODELS["default"]  # what a `pretrained` model starts from

    def report(self, remark: Remark) -> None:
        """Keep a remark for the result, and log it now, since the result may be an hour away."""
        self.remarks.append(remark)
        log.info(remark.message)


def _fit_to_pictures(examples: Examples, run: Run) -> tuple[Examples, Pictures]:
    """The examples that fit the picture, and their pictures."""
    image = run.settings.image
    molecules = [read_structure(smiles) for smiles in examples.smiles]
    layouts = [lay_flat(molecule) for molecule in molecules]
    if image.extent is None:
        radius = np.quantile([layout.radius for layout in layouts], 0.99)
        grid = Grid.holding(max(float(radius), _SMALLEST_RADIUS_ANGSTROMS), image.resolution)
    else:
        grid = Grid(image.extent, image.resolution)
    rows = [row for row, layout in enumerate(layouts) if not grid.misfit(layout)]
    if misfits := len(examples) - len(rows):
        widest = max(layout.radius for layout in layouts)
        problem = (
            f"{misfits:,} of {len(examples):,} training molecules do not fit a picture of "
            f"{grid.extent:g} Å; --extent {int(widest) + 1} holds them all."
        )
        if misfits >= len(rows):
            raise AttarError(problem)
        run.report(warning("does_not_fit_picture", f"Left out: {problem}", molecules=misfits))
    pictures = Pictures([molecules[row] for row in rows], grid)
    pictures.layouts = [layouts[row] for row in rows]
    return examples.take(rows), pictures


def _write_network(
    member: Member, examples: Examples, features: Features, run: Run, seed: int, folder: Path
) -> None:
    from attar.training.custom.neural import train_network
    from attar.training.export import export

    title = member.name.removesuffix(".onnx")
    network = train_network(
        member.method, examples, features, run.settings, seed, run.checkpoints, title
    )
    sample = (
        Pictures(features.molecules[:2], features.grid) if isinstance(features, Pictures) else None
    )
    export(network, folder / member.name, sample)


def _members(mix: Mix, graphs: int) -> list[Member]:
    members = []
    for method, weight in mix.items():
        if method == "graph" and graphs > 1:
            members += [
                Member(method, f"graph-{n + 1}.onnx", weight / graphs) for n in range(graphs)
            ]
        else:
            suffix = "safetensors" if method in ("kernel", "forest", "pretrained") else "onnx"
            members.append(Member(method, "" if method == "knn" else f"{method}.{suffix}", weight))
    return members


def build(examples: Examples, mix: Mix, run: Run, folder: Path, trial: bool = False) -> CustomModel:
    """Train each method of `mix`, write its weights to `folder`, and load them to run."""
    settings, grid, views = run.settings, None, 1
    features: Features
    if "image" in mix:
        examples, features = _fit_to_pictures(examples, run)
        grid, views = features.grid, VIEWS if settings.image.rotate else 1
    else:
        features = Features.of(examples.smiles)
    index = SimilarityIndex(features.molecules)
    members = _members(mix, _GRAPHS if settings.kind == "best" and not trial else 1)
    for number, member in enumerate(members):
        seed = settings.seed + number
        if member.method == "kernel":
            classical.write_kernel(examples, index(features.molecules), folder / member.name)
        elif member.method == "forest":
            classical.write_forest(examples, features, seed, folder / member.name)
        elif member.method == "pretrained":
            similarity = index(features.molecules)
            write_pretrained(examples, features, similarity, run.base, folder / member.name)
        elif member.method != "knn":
            _write_network(member, examples, features, run, seed, folder)
    design = Design(settings.kind, members, Familiarity.of(features.molecules, index), grid, views)
    return CustomModel(folder, design, examples)


def mixing_weights(errors: Floats, seed: int = 0) -> Floats:
    """The weights that give the least squared error, from errors (members, molecules, labels).

    Members are added greedily, with repeats, and the result is averaged over resamplings of the
    molecules (Caruana's bagged ensemble selection), which keeps a small sample from ruling.
    """
    products = np.einsum("aml,bml->mab", errors, errors)
    generator, total = np.random.default_rng(seed), np.zeros(len(errors))
    for _ in range(100):
        gram = products[generator.integers(len(products), size=len(products))].sum(axis=0)
        picks = np.zeros(len(errors))
        for _ in range(10):
            picks[np.argmin(2 * gram @ picks + gram.diagonal())] += 1
        total += picks
    total[total < _LEAST_WEIGHT * total.sum()] = 0
    return total / total.sum()


def even_mix(kind: Kind, rows: int) -> Mix:
    """The methods that a kind of model may use for this many rows, at equal weights."""
    if kind != "best":
        return {kind: 1.0}
    methods = [method for method in CANDIDATES if rows <= classical.MAX_ROWS.get(method, rows)]
    return dict.fromkeys(methods, 1 / len(methods))


def weighed_mix(methods: Iterable[Method], errors: Floats, seed: int) -> Mix:
    """The mix that `mixing_weights` gives, without the methods that get no weight."""
    weights = mixing_weights(errors, seed)
    mix = {method: round(float(w), 3) for method, w in zip(methods, weights, strict=True) if w}
    log.info(
        f"The best mix: {', '.join(f'{method} {weight:.0%}' for method, weight in mix.items())}."
    )
    return mix


def choose_mix(examples: Examples, run: Run, by_scaffold: bool, most_rows: int) -> Mix:
    """The weight of each method, from a validation split carved out of `examples`."""
    even, seed = even_mix(run.settings.kind, most_rows), run.settings.seed
    if len(even) == 1 or not (held := hold_out(examples, by_scaffold, 0.2, seed + 1)).any():
        return even
    training, validation = examples.take(np.flatnonzero(~held)), examples.take(np.flatnonzero(held))
    log.info(f"Trying {', '.join(even)} on {len(validation):,} validation molecules.")
    with TemporaryDirectory() as folder:
        model = build(training, even, run, Path(folder), trial=True)
        values = model.by_member([read_structure(smiles) for smiles in validation.smiles])
    return weighed_mix(even, np.nan_to_num((values - validation.values) / training.scale), seed)
