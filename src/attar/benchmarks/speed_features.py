"""The CPU time of every feature, small and large, through the command, the library and the API."""

import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

from attar.api.formulas import read_recipe
from attar.benchmarks.speed_inputs import BRIEF, rows_of
from attar.benchmarks.speed_programs import Program
from attar.support.progress import log

_WISH = "less sweet, more woody"


class Size(NamedTuple):
    """The inputs of one size: files, but for the `channels` and the `molecules` of a request."""

    shelf: str
    formula: str
    scenes: str
    channels: int
    file: str
    molecules: int


SIZES = {
    "small": Size("starter.csv", "accord.csv", "scene.txt", 4, "molecule.csv", 1),
    "large": Size("perfumer.csv", "perfume.csv", "scenes.txt", 12, "molecules.csv", 200),
}

# Each feature's command and its call in the library. In both, `Size`'s fields are filled in.
FEATURES = {
    "parse": ("parse {brief}", "attar.parse(brief).to_dict()"),
    "find": ("find {brief} -i {shelf}", "attar.find(brief, shelf).to_dict()"),
    "compose": ("compose {brief} -i {shelf}", "attar.compose(brief, shelf).to_dict()"),
    "adjust": ("adjust {formula} {wish} -i {shelf}", "attar.adjust(own, {wish}, shelf).to_dict()"),
    "buy": ("buy --lines {scenes} -i {shelf}", "attar.buy(scenes, shelf).to_dict()"),
    "blend": ("blend {formula}", "attar.blend(own)[0].to_dict()"),
    "product": ("product {formula} --use 4 --strength 15", "attar.product(own, '4', 15).to_dict()"),
    "inventory": ("inventory {shelf}", "attar.inventory('{shelf}').to_dict()"),
    "similar": ("similar vanillin -i {shelf}", "attar.similar('vanillin', shelf).to_dict()"),
    "compare": ("compare {formula} accord.csv", "attar.compare(own, 'accord.csv').to_dict()"),
    "embed": ("embed --file {file} -o out.csv", "attar.embed(smiles)"),
    "predict": ("predict --file {file} -o out.csv", "attar.predict(smiles)"),
    "rack": (
        "rack {scenes} --channels {channels} -i {shelf} -o rack.csv",
        "attar.rack(scenes, shelf, channels={channels})",
    ),
    "levels": ("drive rack.csv {brief}", "attar.levels(brief, rack).to_dict()"),
    "notebook": ("notebook save {formula} --name trial", "attar.save(own, 'trial')"),
}
_SETUP = """
shelf, rack = attar.prepare('{shelf}'), attar.load_rack('rack.csv')
own = attar.read_recipe('{formula}').recipe
scenes, smiles = open('{scenes}').read().splitlines(), open('{file}').read().split()[1:]
"""


def _api(program: Program, size: Size, briefs: Sequence[str]) -> dict[str, float]:
    """Requests hold the whole shelf, as the page's do. Embeddings have no route."""
    folder = program.folder
    formula, accord = (
        [{"material": row["name"], "amount": float(row["grams"])} for row in rows_of(folder / name)]
        for name in (size.formula, "accord.csv")
    )
    scenes = (folder / size.scenes).read_text("utf-8").splitlines()
    molecules = [row["smiles"] for row in rows_of(folder / size.file)][: size.molecules]
    recipe = read_recipe(folder / size.formula).recipe.to_dict()
    with program.serving() as server:
        upload = (folder / size.shelf).read_bytes()
        shelf = {"shelf": server.post("inventory/upload?name=shelf.csv", upload)["shelf"]}
        bodies: dict[str, dict[str, Any]] = {
            "parse": {"text": BRIEF},
            "find": {"text": BRIEF, **shelf},
            "compose": {"text": BRIEF, **shelf},
            "adjust": {"lines": formula, "text": _WISH, **shelf},
            "buy": {"briefs": scenes, **shelf},
            "blend": {"lines": formula},
            "product": {"lines": formula, "use": "4", "strength": 15},
            "inventory": shelf,
            "similar": {"material": "vanillin", **shelf},
            "compare": {"first": formula, "second": accord},
            "predict": {"molecules": molecules},
            "rack": {"scenes": scenes, "channels": size.channels, **shelf},
            "levels": {"text": BRIEF, "shelf": rows_of(folder / "rack.csv")},
            "notebook/save": {"name": "trial", "recipe": recipe},
        }

        def mean_ms(route: str, body: dict[str, Any]) -> float:
            varies = body.get("text") == BRIEF
            return server.mean_ms(
                route, lambda text: body | {"text": text} if varies else body, briefs
            )

        return {route.partition("/")[0]: mean_ms(route, body) for route, body in bodies.items()}


def feature_times(program: Program, briefs: Sequence[str]) -> dict[str, Any]:
    """By feature and size: a warm command's CPU seconds, and a call's and a request's in ms."""
    times: dict[str, dict[str, Any]] = {name: {} for name in FEATURES}
    for name, size in SIZES.items():
        log.info(f"speed: every feature on {name} inputs")
        fields = size._asdict() | {"brief": repr(BRIEF), "wish": repr(_WISH)}
        for feature, (command, _) in FEATURES.items():
            arguments = shlex.split(command.format(**fields))
            if feature not in ("embed", "predict"):  # which keep nothing
                program.command(*arguments)
            times[feature][name] = {"command_s": program.command(*arguments)["cpu_s"]}
        calls = {feature: call.format(**fields) for feature, (_, call) in FEATURES.items()}
        for feature, ms in program.library(_SETUP.format(**fields), calls, briefs).items():
            times[feature][name]["library_ms"] = ms
        for feature, ms in _api(program, size, briefs).items():
            times[feature][name]["api_ms"] = ms
    return times
