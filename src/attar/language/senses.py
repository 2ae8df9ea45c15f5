"""Telling a smell from the same word in another sense: a green door, prices rose."""

from attar.language.cues import SMELL_WORDS, word_set
from attar.language.entries import Entry
from attar.language.idioms import in_sayings, is_errand
from attar.language.pieces import Piece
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
_RISING = word_set(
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
_IDIOM_BEFORE = {"musk": ("elon",), "earth": ("on",), "jam": ("traffic", "paper")}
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


def _among(key: str, words: frozenset[str]) -> bool:
    return key in words or any(form in words for form in singulars(key))


def _unsmell(piece: Piece) -> None:
    piece.kind, piece.source = "word", "other sense"


def evident(pieces: list[Piece]) -> bool:
    """Whether a text says that it is about a smell."""
    return any(piece.key in SMELL_WORDS for piece in pieces)


def drop_other_senses(pieces: list[Piece]) -> None:
    """Turn colours, verbs and idioms back into plain words."""
    _drop_containers(pieces)
    if len(pieces) > 1 and not evident(pieces):
        for piece in in_sayings(pieces):
            _unsmell(piece)
    keys = ["", *(piece.key for piece in pieces), "", ""]
    for at, piece in enumerate(pieces):
        if piece.kind != "smell" or piece.entry.topic == "user":
            continue
        before, key, after, beyond = keys[at : at + 4]
        if key in _COLOURS and (_among(after, _COLOURED) or before in ("painted", *_TINTS)):
            # "Lemon light and fresh" and "rose background" are smells; a green light is not.
            unclear = after in ("light", "background", "shade", "house", "room", "bottle", "box")
            if key in _PLAIN_COLOURS or not unclear:
                if after == "background" and len(pieces) > 3:
                    continue
                _unsmell(piece)
                thing = pieces[min(at + 1, len(pieces) - 1)]
                if thing.kind == "smell" and thing.entry.doubtful and not evident(pieces):
                    _unsmell(thing)
        elif _among(key, _PRODUCTS) and _is_the_product(pieces, at):
            piece.kind = "filler"
        elif (key == "rose" and _is_rising(pieces, at, before, after)) or (
            before in _IDIOM_BEFORE.get(key, ())
            or {after, f"{after} {beyond}"}.intersection(_IDIOM_AFTER.get(key, ()))
        ):
            _unsmell(piece)


def read_amber(pieces: list[Piece]) -> None:
    """Amber among resins or warmth is the balsam and vanilla accord, not ambergris."""
    wanted = [piece for piece in pieces if piece.kind == "smell" and piece.role != "absent"]
    if any(piece.key in _RESINOUS for piece in wanted):
        for piece in wanted:
            if piece.key == "amber" and piece.entry.explicit:
                piece.entry = piece.entry._replace(main=("amber", "balsamic", "vanilla"))


def _drop_containers(pieces: list[Piece]) -> None:
    """In "a wooden bowl of peaches" only the peaches smell."""
    for at, piece in enumerate(pieces):
        if not _among(piece.key, _CONTAINERS) or piece.entry.topic == "user":
            continue
        rest = [p for p in pieces[at + 1 : at + 6] if p.key not in ("full", "filled")]
        if rest and rest[0].key == "of" and any(p.kind == "smell" for p in rest[1:3]):
            material = [p for p in pieces[max(at - 1, 0) : at] if p.key in _MATERIALS]
            for part in (piece, *material):
                part.kind = "filler"


def _is_rising(pieces: list[Piece], at: int, before: str, after: str) -> bool:
    """Whether "rose" is the verb."""
    if _among(before, _RISING):
        return not _listed(pieces, at)
    return after in _AFTER_RISING and before not in ("", "the", "a")


def _is_the_product(pieces: list[Piece], at: int) -> bool:
    """Whether a candle or a soap is what the scent is for, not what it should smell of."""
    before = {piece.key for piece in pieces[max(at - 2, 0) : at]}
    others = any(piece.kind == "smell" for piece in pieces if piece is not pieces[at])
    return others and not before.isdisjoint(("for", "making", "make", "scented"))


def _listed(pieces: list[Piece], at: int) -> bool:
    """Whether a word follows a smell with no article, as in the bare list "smoke rose musk"."""
    before = pieces[at - 1]
    sure = before.kind == "smell" and not before.entry.doubtful
    return sure and (at < 2 or pieces[at - 2].key != "the")


def _content(pieces: list[Piece]) -> list[str]:
    return [word for p in pieces if p.kind in ("smell", "word") for word in p.key.split()]


def _sets_a_scene(pieces: list[Piece]) -> bool:
    """Whether a text is a bare phrase that names a scene, as "an empty theatre" is."""
    keys = {piece.key for piece in pieces}
    if keys & (_STATEMENTS | _CLAUSES) or (pieces[0].key in _OPENINGS and len(pieces) > 1):
        return False
    if pieces[0].key not in ("a", "an") and is_errand(pieces):
        return False
    pictured = pieces[0].key in ("a", "an") or pieces[0].key.endswith("ing")
    for at, piece in enumerate(pieces):
        # Neither "hotel" in "hotel prices" nor "storm" in "a storm of criticism" is the subject.
        after = [p for p in pieces[at + 1 : at + 3] if p.key != "of"][:1]
        head = all(p.kind not in ("word", "smell") for p in after)
        if piece.kind == "smell" and piece.entry.scene and piece.source != "spelling" and head:
            return True
        if not pictured and (piece.kind == "place" or piece.key == "to"):
            break
    return False


def _off_topic(pieces: list[Piece], learned: bool) -> bool:
    """Whether the smells in a text that does not mention smelling are there by accident."""
    smells = [piece for piece in pieces if piece.kind == "smell"]
    sure = [p for p in smells if not p.entry.doubtful and p.source != "spelling"]
    unknown = [p for p in pieces if p.kind == "word" and p.key.isalpha()]
    if len(sure) > 1 or (sure and any(piece.role != "lead" for piece in smells)):
        return False
    if not pieces or _sets_a_scene(pieces):
        return False
    keys = {piece.key for piece in pieces}
    located = any(piece.setting for piece in smells)
    told = pieces[0].key in ("he", "she", "they", "thats") or (unknown and keys & _COPULAS)
    if keys.isdisjoint(_WISHES) and (is_errand(pieces) or (told and not sure and not located)):
        return True
    if not unknown and (sure or len(smells) < 2 or all(p.entry.explicit for p in smells)):
        return False
    if not smells and any(piece.source == "other sense" for piece in pieces):
        return True
    if not learned:
        return not sure and len(unknown) > len(smells)
    # What a smell is wanted for says nothing against it: "vanilla for a job interview".
    purpose = next((at for at, piece in enumerate(pieces) if piece.key == "for"), 0)
    if any(piece.entry.explicit or piece in sure for piece in pieces[:purpose]):
        pieces = pieces[:purpose]
    from attar.language.word_model import shipped

    limit = _OFF_TOPIC_SURE if sure else _OFF_TOPIC_DOUBTFUL if smells else _OFF_TOPIC_UNREAD
    # A brief is mostly a bare phrase or a wish, and seldom a question or a statement.
    if keys.isdisjoint(_WISHES):
        opening = pieces[0].key in _OPENINGS
        idiom = any(piece.source == "other sense" for piece in pieces)
        limit -= 0.35 if opening or idiom else 0.25 if keys & _STATEMENTS else 0
    if pieces[0].key in ("a", "an") and any(piece.entry.scene for piece in smells):
        limit += 0.2
    return shipped().off_topic(_content(pieces)) > limit


def drop_accidents(pieces: list[Piece], *, learned: bool) -> bool:
    """Unread every smell of a text that is about something else; say whether it is."""
    if evident(pieces) or not _off_topic(pieces, learned):
        return False
    for piece in pieces:
        if piece.kind == "smell":
            _unsmell(piece)
    return True


def add_guesses(pieces: list[Piece]) -> None:
    """Let the model read the words that the lexicon lacks."""
    unknown = [p for p in pieces if p.kind == "word" and p.source != "other sense"]
    unknown = [piece for piece in unknown if len(piece.key) > 2 and is_english(piece.key)]
    if not unknown:
        return
    from attar.language.word_model import shipped

    model = shipped()
    alone = not any(piece.kind == "smell" and piece.role != "absent" for piece in pieces)
    for piece in unknown:
        notes, belief = model.guess([piece.key])
        if belief > (_GUESS_ALONE if alone and piece.role != "absent" else _GUESS_BESIDE):
            piece.kind, piece.entry, piece.source = "smell", Entry(notes, doubtful=True), "model"
    wanted = [piece for piece in unknown if piece.role != "absent"]
    if alone and len(wanted) > 1 and all(piece.kind == "word" for piece in wanted):
        # No one word smells, but together they may set a scene.
        notes, belief = model.guess(piece.key for piece in wanted)
        if belief > _GUESS_SCENE:
            for piece in wanted:
                piece.kind, piece.entry, piece.source = "smell", Entry(notes, (), True), "model"
