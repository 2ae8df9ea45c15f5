"""The scene model's examples: model-written scenes, the lexicon, the accords and other talk."""

import random
from pathlib import Path
from typing import NamedTuple

from attar.accords.library import load_library
from attar.language.entries import shipped_lexicon
from attar.language.phrases import match_phrases
from attar.language.tokens import tokenise

DATA = Path(__file__).with_name("language_data")

_ASKING = (
    "the smell of {}", "something like {}", "I want it to smell like {}", "reminds me of {}",
    "think {}", "can you do {}", "{} vibes", "I'm after {}", "make me {}", "for a game: {}",
    "like {}", "I miss {}", "my client wants {}", "capture {}", "{} please", "you know, {}",
)  # fmt: skip
_CIRCUMSTANCES = (
    "{} at dawn", "{} late at night", "{} on a Tuesday", "{} when I was a child", "{} in 1973",
    "{}, years ago", "{} in a small town", "{} with my sister", "{}, nobody around",
    "{} in the afternoon", "{} on a cold day", "{} in high summer", "{}, the radio playing",
)  # fmt: skip
_PLACES = (
    "a {}", "the {}", "inside an old {}", "walking into the {}", "my uncle's {}", "a busy {}",
    "standing in the {}", "the {} down the road", "we spent all day at the {}", "a deserted {}",
)  # fmt: skip
_THINGS = (
    "{}", "{}", "{} on the table", "someone nearby has {}", "my hands after handling {}",
    "a room full of {}", "she brought {} home", "{} for my wife's birthday", "a stall selling {}",
    "something with {} for my brother", "{}, obviously", "my favourite is {}", "I adore {}",
)  # fmt: skip
_ERRANDS = (
    "what time does the {} open", "how much does {} cost", "the {} company went bankrupt",
    "how do you spell {}", "is there parking near the {}", "cancel my order for the {}",
    "{} prices are up this year", "email the {} about the invoice", "who owns the {}",
    "she applied for a job at the {}", "my essay on {} is due tomorrow", "the {} app won't load",
    "he painted it the colour of {}", "I need directions to the {}", "{} is seven across",
)  # fmt: skip
_LEXICON_SHARE = 0.3  # of the lexicon's things in each epoch
_ERRAND_COUNT = 200
_PLAIN_WORD_COUNT = 400


class Example(NamedTuple):
    """A folded text, its descriptors' weights (none if it is off topic), and how much it counts."""

    text: str
    descriptors: dict[str, float]
    topic_weight: float = 1.0


def folded(text: str) -> str:
    """A text as the parser gives it to the model."""
    return " ".join(token.word for token in tokenise(text))


def _weights(main: list[str], background: list[str]) -> dict[str, float]:
    weights = dict.fromkeys(background, 0.12) | {name: 0.5**at for at, name in enumerate(main)}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def written_examples() -> list[Example]:
    """The scenes and the texts without a smell that were written for the model."""
    examples = []
    for path in sorted(DATA.glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            texts, _, smell = (line, "", "") if path.stem == "no_smell" else line.rpartition("=")
            lists = [
                [n.strip() for n in p.split(",") if n.strip()] for p in smell.partition("/")[::2]
            ]
            if not line.startswith("#"):
                examples += [Example(text.strip(), _weights(*lists)) for text in texts.split("|")]
    return examples


def plain_words(common: list[str]) -> list[str]:
    """Those of some common words that are neither smells nor grammar."""
    lexicon = shipped_lexicon()
    unlisted = (word for word in common if word not in lexicon.words)
    return [word for word in unlisted if match_phrases(tokenise(word), lexicon)[0].kind == "word"]


def epoch_examples(written: list[Example], plain: list[str], rng: random.Random) -> list[Example]:
    """One epoch: all that was written and a sample of the rest, each in a new wording."""

    def reworded(text: str) -> str:
        for patterns in (_CIRCUMSTANCES, _ASKING):
            text = rng.choice(patterns).format(text) if rng.random() < 0.2 else text
        return text

    examples = [e._replace(text=reworded(e.text)) if e.descriptors else e for e in written]
    lexicon = shipped_lexicon()
    phrases = [phrase for phrase in lexicon.lines if phrase.isascii()]
    for phrase in phrases:
        entry = lexicon.get(phrase)
        if entry and rng.random() < (2 if entry.scene else 1) * _LEXICON_SHARE:
            patterns = _PLACES if entry.topic == "places" else ("{}",) if entry.scene else _THINGS
            text = reworded(rng.choice(patterns).format(phrase))
            weights = _weights([*entry.main], [*entry.background])
            examples.append(Example(text, weights, 0.1 if entry.doubtful else 0.3))
    for accord in load_library().accords.values():
        if accord.kind == "scene":
            weights = _weights([*accord.descriptors[:3]], [*accord.descriptors[3:]])
            names = (accord.about, rng.choice((accord.subject, *accord.aliases)))
            examples += [Example(reworded(name), weights, 0.3) for name in names]
    errands = (rng.choice(_ERRANDS).format(phrase) for phrase in rng.sample(phrases, _ERRAND_COUNT))
    examples += [Example(text, {}, 0.5) for text in errands]
    examples += [Example(word, {}, 0.5) for word in rng.sample(plain, _PLAIN_WORD_COUNT)]
    return [example._replace(text=folded(example.text)) for example in examples]
