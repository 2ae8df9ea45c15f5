"""The descriptors that refusals keep out, and what they leave of the wanted smells."""

from itertools import pairwise

from attar.domain.descriptors import families_of
from attar.language.cues import QUALITIES, word_set
from attar.language.phrases import Phrase

# Refusing the key also drops these where they are only implied, as its family's members are.
_NEIGHBOURS = {
    "chocolate": ("cocoa",),
    "cocoa": ("chocolate",),
    "creamy": ("milky", "lactonic", "dairy"),
    "dairy": ("creamy", "lactonic"),
    "earthy": ("musty",),
    "milky": ("creamy", "lactonic", "dairy"),
    "mint": ("cooling",),
    "smoky": ("burnt",),
    "burnt": ("smoky",),
}
# A molecule that smells of one of these is refused for its smell: "no indole".
_FAULTS = word_set("animal cheesy fishy sulfurous sweaty")
_BROAD = word_set("balsamic citrus floral fruity green herbal spicy woody")


def excluded_descriptors(
    refused: list[Phrase], wanted: list[Phrase], attributives: set[int]
) -> list[str]:
    """The descriptors to keep out, none of which was asked for."""
    named = {p.entry.main[0] for p in wanted if p.entry.explicit}
    defining = {p.entry.main[0] for p in wanted}
    # Sweetness is a quality, so it can be refused beside vanilla; citrus beside lemon cannot.
    defining |= {family for name in defining for family in families_of(name)} - {"sweet"}
    implied = {name for p in wanted for name in p.entry.main}
    shared = implied | {name for p in wanted for name in p.entry.background}
    facets = {name for p in wanted if p.accord for name in p.accord.descriptors[:3]}
    absent = []
    for phrase in refused:
        first, *others = phrase.entry.main
        if not phrase.entry.explicit and phrase.names_a_chemical and first not in _FAULTS:
            continue  # "no Iso E Super" is about one bottle
        is_one_note = phrase.material or (phrase.accord and phrase.accord.kind == "note")
        if is_one_note and not (phrase.entry.explicit or phrase.adjective or first in _FAULTS):
            # "No oud" leaves the other woods, and "no patchouli" the earth of a wanted vetiver.
            spared = implied | defining | _BROAD | QUALITIES
            spared |= facets if phrase.material else set()
            defining_two = (*phrase.entry.main, *phrase.entry.background)[:2]
            absent += [name for name in defining_two if name not in spared][:1]
            if first in spared - {"sweet"}:
                continue
            others = [name for name in others if name not in _BROAD]
        if phrase.start in attributives and first in QUALITIES:
            continue
        if phrase.entry.doubtful and not phrase.entry.explicit:
            # "Nothing too masculine" is too vague to take a note from something wanted.
            spared = defining if phrase.entry.topic == "places" else defining | implied
            absent += [] if first in spared else [first]
            continue
        # The rest of "no lime" must not turn it into "no citrus, nothing fresh".
        broad = {*families_of(first), *QUALITIES, "sweet", "green"}
        others = [name for name in others if name not in defining | implied | broad]
        if first not in (named if phrase.entry.explicit else defining):
            absent.append(first)
        else:
            # The next note is what sets it apart: "tobacco, not an ashtray".
            absent += others[:1]
        absent += [n for n in others if n not in shared and defining.isdisjoint(families_of(n))]
    return [*dict.fromkeys(absent)]


def refused_smells(phrases: list[Phrase]) -> list[Phrase]:
    """The refused smells, less a family's name that ends a member's: "no rose petals"."""
    heads = {
        after.start
        for phrase, after in pairwise(phrases)
        if phrase.kind == after.kind == "smell" and phrase.role == "absent"
        if not (phrase.adjective or after.adjective)
        if after.entry.explicit and after.entry.main[0] in families_of(phrase.entry.main[0])
    }
    return [p for p in phrases if p.kind == "smell" and p.role == "absent" and p.start not in heads]


def allowed_descriptors(phrase: Phrase, absent: list[str]) -> tuple[list[str], list[str]]:
    """A smell's main and background descriptors, less those that the exclusions rule out."""
    near = {name for refused in absent for name in _NEIGHBOURS.get(refused, ())}

    def stays(name: str) -> bool:
        if name == phrase.entry.main[0]:
            return name not in absent
        return name not in near and not {name, *families_of(name)}.intersection(absent)

    main = [*filter(stays, phrase.entry.main)]
    if not main and phrase.entry.main[0] == "sweet":
        # A gourmand that is not sweet is still vanilla and caramel.
        main = [name for name in phrase.entry.main if name not in absent]
    return main, [*filter(stays, phrase.entry.background)]
