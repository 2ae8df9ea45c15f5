"""Telling a smell from the same word in another sense: a green door, prices rose."""

from attar.language.cues import SMELL_WORDS, word_set
from attar.language.entries import Entry
from attar.language.idioms import is_errand, smells_in_sayings
from attar.language.phrases import Phrase
from attar.language.spelling import is_english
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
_RESINOUS = word_set(
    "resinous resin resins resiny balsamic oriental warm sweet golden labdanum benzoin incense"
)
_PERFUMES = word_set("perfume perfumes fragrance fragrances parfum accord attar")
_OPENINGS = word_set(
    """what whats how who why which turn find send book call tell show open close set buy order fix
    write cancel delete check pay play meet remind schedule translate explain calculate"""
)
_STATEMENTS = word_set("is are was were have has had he she they do does did can will please")
_COPULAS = word_set("is are was were")
_CLAUSES = word_set("i me you we it im its wont cant isnt dont doesnt didnt ?")
_WISHES = word_set("want wants something likes love loves think imagine where that") | {
    "i want", "i like", "i love", "id like", "give me", "make it", "looking for",
}  # fmt: skip

# How sure the model must be before it overrules the lexicon, or adds to it.
_OFF_TOPIC_DOUBTFUL = 0.7
_OFF_TOPIC_SURE = 0.8
_OFF_TOPIC_UNREAD = 0.45
_GUESS_ALONE = 0.5
_GUESS_SCENE = 0.7
_GUESS_BESIDE = 0.85


def _is_among(key: str, words: frozenset[str]) -> bool:
    return key in words or any(form in words for form in singulars(key))


def _mark_other_sense(phrase: Phrase) -> None:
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
            _mark_other_sense(phrase)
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
                _mark_other_sense(phrase)
                thing = phrases[min(at + 1, len(phrases) - 1)]
                if thing.kind == "smell" and thing.entry.doubtful and not mentions_smell(phrases):
                    _mark_other_sense(thing)
        elif _is_among(key, _PRODUCTS) and _is_the_product(phrases, at):
            phrase.kind = "filler"
        elif (key == "rose" and _is_rising(phrases, at, before, after)) or (
            before in _IDIOM_BEFORE.get(key, ())
            or {after, f"{after} {beyond}"}.intersection(_IDIOM_AFTER.get(key, ()))
        ):
            _mark_other_sense(phrase)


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


def _content_words(phrases: list[Phrase]) -> list[str]:
    return [word for p in phrases if p.kind in ("smell", "word") for word in p.key.split()]


def _sets_a_scene(phrases: list[Phrase]) -> bool:
    """Whether a text is a bare phrase that names a scene, as "an empty theatre" is."""
    keys = {phrase.key for phrase in phrases}
    if keys & (_STATEMENTS | _CLAUSES) or (phrases[0].key in _OPENINGS and len(phrases) > 1):
        return False
    if phrases[0].key not in ("a", "an") and is_errand(phrases):
        return False
    pictured = phrases[0].key in ("a", "an") or phrases[0].key.endswith("ing")
    for at, phrase in enumerate(phrases):
        # Neither "hotel" in "hotel prices" nor "storm" in "a storm of criticism" is the subject.
        after = [p for p in phrases[at + 1 : at + 3] if p.key != "of"][:1]
        head = all(p.kind not in ("word", "smell") for p in after)
        if phrase.kind == "smell" and phrase.entry.scene and phrase.source != "spelling" and head:
            return True
        if not pictured and (phrase.kind == "place" or phrase.key == "to"):
            break
    return False


def _is_off_topic(phrases: list[Phrase], learned: bool) -> bool:
    """Whether the smells in a text that does not mention smelling are there by accident."""
    smells = [phrase for phrase in phrases if phrase.kind == "smell"]
    sure = [p for p in smells if not p.entry.doubtful and p.source != "spelling"]
    unknown = [p for p in phrases if p.kind == "word" and p.key.isalpha()]
    if len(sure) > 1 or (sure and any(phrase.role != "lead" for phrase in smells)):
        return False
    if not phrases or _sets_a_scene(phrases):
        return False
    keys = {phrase.key for phrase in phrases}
    located = any(phrase.setting for phrase in smells)
    told = phrases[0].key in ("he", "she", "they", "thats") or (unknown and keys & _COPULAS)
    if keys.isdisjoint(_WISHES) and (is_errand(phrases) or (told and not sure and not located)):
        return True
    if not unknown and (sure or len(smells) < 2 or all(p.entry.explicit for p in smells)):
        return False
    if not smells and any(phrase.source == "other sense" for phrase in phrases):
        return True
    if not learned:
        return not sure and len(unknown) > len(smells)
    # What a smell is wanted for says nothing against it: "vanilla for a job interview".
    purpose = next((at for at, phrase in enumerate(phrases) if phrase.key == "for"), 0)
    if any(phrase.entry.explicit or phrase in sure for phrase in phrases[:purpose]):
        phrases = phrases[:purpose]
    from attar.language.word_model import shipped_word_model

    limit = _OFF_TOPIC_SURE if sure else _OFF_TOPIC_DOUBTFUL if smells else _OFF_TOPIC_UNREAD
    # A brief is mostly a bare phrase or a wish, and seldom a question or a statement.
    if keys.isdisjoint(_WISHES):
        opening = phrases[0].key in _OPENINGS
        idiom = any(phrase.source == "other sense" for phrase in phrases)
        limit -= 0.35 if opening or idiom else 0.25 if keys & _STATEMENTS else 0
    if phrases[0].key in ("a", "an") and any(phrase.entry.scene for phrase in smells):
        limit += 0.2
    return shipped_word_model().off_topic_probability(_content_words(phrases)) > limit


def discard_if_off_topic(phrases: list[Phrase], *, learned: bool) -> bool:
    """If a text is about something else, turn its smells into plain words and return True."""
    if mentions_smell(phrases) or not _is_off_topic(phrases, learned):
        return False
    for phrase in phrases:
        if phrase.kind == "smell":
            _mark_other_sense(phrase)
    return True


def add_guesses(phrases: list[Phrase]) -> None:
    """Turn unknown words into smells where the word model is sure enough of them."""
    unknown = [p for p in phrases if p.kind == "word" and p.source != "other sense"]
    unknown = [phrase for phrase in unknown if len(phrase.key) > 2 and is_english(phrase.key)]
    if not unknown:
        return
    from attar.language.word_model import shipped_word_model

    model = shipped_word_model()
    alone = not any(phrase.kind == "smell" and phrase.role != "absent" for phrase in phrases)
    for phrase in unknown:
        notes, belief = model.guess([phrase.key])
        if belief > (_GUESS_ALONE if alone and phrase.role != "absent" else _GUESS_BESIDE):
            phrase.kind, phrase.entry, phrase.source = "smell", Entry(notes, doubtful=True), "model"
    wanted = [phrase for phrase in unknown if phrase.role != "absent"]
    if alone and len(wanted) > 1 and all(phrase.kind == "word" for phrase in wanted):
        # No one word smells, but together they may set a scene.
        notes, belief = model.guess(phrase.key for phrase in wanted)
        if belief > _GUESS_SCENE:
            for phrase in wanted:
                phrase.kind, phrase.entry, phrase.source = "smell", Entry(notes, (), True), "model"
