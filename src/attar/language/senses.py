"""Telling a smell from the same word in another sense: a green door, prices rose."""

from typing import Literal

from attar.language.cues import SMELL_WORDS, word_set
from attar.language.entries import Entry
from attar.language.idioms import smells_in_sayings
from attar.language.phrases import Phrase
from attar.language.tokens import singulars

_PLAIN_COLOURS = word_set("green brown orange violet amber greenish")
_COLOURS = _PLAIN_COLOURS | word_set(
    """rose lavender lemon lime peach plum cherry mint olive cream chocolate coffee lilac apricot
    sage salmon caramel honey mustard burgundy charcoal copper strawberry hazel almond chestnut"""
)
_COLOURED = word_set(
    """door car wall paint wallpaper dress shirt tshirt skirt coat jacket jumper sweater scarf hat
    tie sock shoe trouser suit uniform eye hair light traffic sign flag button screen background
    font logo icon line arrow curtain carpet rug sofa couch chair cushion bike bicycle bus van truck
    bag folder envelope pen label cap lid bottle vial box sticker tile roof fence gate house sky
    cat balloon umbrella cone vest alert warning card belt energy party room bedroom shade hue tint
    colour color coloured colored yellow pink blue red purple gold grey gray"""
)
_TINTS = word_set("colour color coloured colored tinted hued")
_THINGS_THAT_RISE = word_set(
    """market price share stock sun moon temperature tide level rate cost profit sale tension he she
    they we crowd curtain inflation unemployment number index river smoke steam mist voice"""
)
_AFTER_RISING = word_set("sharply steadily slowly quickly above again early yesterday today")
# Words that follow or precede a smell's name only in an idiom.
_IDIOM_AFTER = {
    "sweet": ("of you", "of her", "of him", "of them", "dreams", "spot", "talk", "sixteen"),
    "mint": ("condition",),
    "pine": ("for you", "for her", "for him", "away"),
    "fresh": ("start", "idea", "ideas"),
    "warm": ("regards", "welcome", "wishes"),
    "sour": ("mood", "face"),
    "fishy": ("about", "business"),
    "cherry": ("pick", "picking"),
    "bitter": ("about", "end"),
    "clean": ("my", "the", "up", "your", "out"),
    "dry": ("my", "the", "run"),
    "leaves": ("at", "me", "a", "the", "you"),
}
_IDIOM_BEFORE = {
    "animals": ("on",),
    "musk": ("elon",),
    "earth": ("on",),
    "jam": ("traffic", "paper"),
}
_PRODUCTS = word_set("candle soap shampoo lotion detergent deodorant diffuser aftershave")
_CONTAINERS = word_set(
    """tin can jar pot pan bowl basket hamper bag sack box crate bottle glass cup mug jug vase plate
    tray barrel bucket tub packet
    drawer cupboard kettle bed sea ocean cloud wave mountain blanket"""
) | {"paper bag", "plastic bag"}
_MATERIALS = word_set("wooden metal copper silver gold brass steel stone clay plastic velvet")
_COMPARATIVES: dict[str, tuple[str, Literal["more", "less"]]] = {
    "cleaner": ("clean", "more"),
    "darker": ("balsamic", "more"),
    **dict.fromkeys(("smoother", "rounder", "mellower"), ("sharp", "less")),
}
_RESINOUS = word_set(
    "resinous resin resins resiny balsamic oriental warm sweet golden labdanum benzoin incense"
)
_PERFUMES = word_set("perfume perfumes fragrance fragrances parfum accord attar")


def _is_among(key: str, words: frozenset[str]) -> bool:
    return key in words or any(form in words for form in singulars(key))


def mark_other_sense(phrase: Phrase) -> None:
    phrase.kind, phrase.source, phrase.accord, phrase.material = "word", "other sense", None, None


def mentions_smell(phrases: list[Phrase]) -> bool:
    """Whether a text says that it is about a smell."""
    return any(
        phrase.key in SMELL_WORDS or phrase.product or phrase.stage or phrase.names_a_chemical
        for phrase in phrases
    )


def discard_other_senses(phrases: list[Phrase]) -> None:
    """Turn colours, verbs and idioms back into plain words."""
    _discard_containers(phrases)
    if len(phrases) > 1 and not mentions_smell(phrases):
        for phrase in smells_in_sayings(phrases):
            mark_other_sense(phrase)
    keys = ["", *(phrase.key for phrase in phrases), "", ""]
    for at, phrase in enumerate(phrases):
        if phrase.kind != "smell" or phrase.entry.topic == "user":
            continue
        before, key, after, beyond = keys[at : at + 4]
        if key in _COLOURS and (_is_among(after, _COLOURED) or before in ("painted", *_TINTS)):
            # "Lemon light and fresh" and "rose background" are smells; a green light is not.
            unclear = after in ("light", "background", "shade", "house", "room", "bottle", "box")
            if key in _PLAIN_COLOURS or not unclear:
                if after == "background" and len(phrases) > 3:
                    continue
                mark_other_sense(phrase)
                thing = phrases[min(at + 1, len(phrases) - 1)]
                if thing.kind == "smell" and thing.entry.doubtful and not mentions_smell(phrases):
                    mark_other_sense(thing)
        elif _is_among(key, _PRODUCTS) and _is_the_product(phrases, at):
            phrase.kind = "filler"
        elif (key == "rose" and _is_rising(phrases, at, before, after)) or (
            before in _IDIOM_BEFORE.get(key, ())
            or {after, f"{after} {beyond}"}.intersection(_IDIOM_AFTER.get(key, ()))
        ):
            mark_other_sense(phrase)


def read_comparatives(phrases: list[Phrase]) -> None:
    """Read "cleaner" as more clean, not as a cleaning product, and "smoother" as less sharp."""
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        is_noun = before and (
            before.kind in ("smell", "word") or before.key in ("a", "the", "like")
        )
        if phrase.key in _COMPARATIVES and not (is_noun and phrase.key == "cleaner"):
            descriptor, phrase.change = _COMPARATIVES[phrase.key]
            phrase.kind, phrase.adjective, phrase.accord = "smell", True, None
            phrase.entry = Entry((descriptor,), topic="descriptors")
            phrase.role = "absent" if phrase.change == "less" else "lead"


def read_amber(phrases: list[Phrase]) -> None:
    """Amber in a perfume, or among resins or warmth, is balsam and vanilla, not ambergris."""
    wanted = [phrase for phrase in phrases if phrase.kind == "smell" and phrase.role != "absent"]
    is_perfume = any(p.product or p.key in _PERFUMES or p.stage for p in phrases)
    if is_perfume or any(phrase.key in _RESINOUS for phrase in wanted):
        for phrase in wanted:
            if phrase.key == "amber" and phrase.entry.explicit:
                phrase.entry = phrase.entry._replace(main=("amber", "balsamic", "vanilla"))


def _discard_containers(phrases: list[Phrase]) -> None:
    """In "a wooden bowl of peaches" only the peaches smell."""
    for at, phrase in enumerate(phrases):
        if not _is_among(phrase.key, _CONTAINERS) or phrase.entry.topic == "user":
            continue
        rest = [p for p in phrases[at + 1 : at + 6] if p.key not in ("full", "filled")]
        if rest and rest[0].key == "of" and any(p.kind == "smell" for p in rest[1:3]):
            material = [p for p in phrases[max(at - 1, 0) : at] if p.key in _MATERIALS]
            for part in (phrase, *material):
                part.kind = "filler"


def _is_rising(phrases: list[Phrase], at: int, before: str, after: str) -> bool:
    """Whether "rose" is the verb."""
    if _is_among(before, _THINGS_THAT_RISE):
        return not _in_bare_list(phrases, at)
    return after in _AFTER_RISING and before not in ("", "the", "a")


def _is_the_product(phrases: list[Phrase], at: int) -> bool:
    """Whether a candle or a soap is what the scent is for, not what it should smell of."""
    before = {phrase.key for phrase in phrases[max(at - 2, 0) : at]}
    others = any(phrase.kind == "smell" for phrase in phrases if phrase is not phrases[at])
    return others and not before.isdisjoint(("for", "making", "make", "scented"))


def _in_bare_list(phrases: list[Phrase], at: int) -> bool:
    """Whether a word follows a smell with no article, as in the bare list "smoke rose musk"."""
    before = phrases[at - 1]
    sure = before.kind == "smell" and not before.entry.doubtful
    return sure and (at < 2 or phrases[at - 2].key != "the")
