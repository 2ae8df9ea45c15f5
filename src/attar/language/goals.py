"""What a text asks of the whole formula: how it behaves, what it is made of, and what it is for."""

from attar.accords.library import Library
from attar.domain.material import Kind
from attar.domain.product import PRODUCT_KINDS, Product, product_for
from attar.domain.target import Size
from attar.language.cue_scope import scope_after, scope_before, smells_in
from attar.language.cues import ARTICLES, DEGREES, NEGATIONS, SMELL_WORDS, word_set
from attar.language.entries import Entry
from attar.language.goal_words import COMPLAINTS, GOALS, KINDS, LOUDNESS_ADJECTIVES
from attar.language.material_names import joined_keys
from attar.language.names import accord_named
from attar.language.phrases import Phrase
from attar.language.shares import percent_of
from attar.language.stages import staged
from attar.language.tokens import fold

_ALL_KINDS: tuple[Kind, ...] = ("natural", "chemical", "base")
_INTENSE = word_set("strong strongly intense intensely overwhelmingly heavily")
_USE_WORDS = word_set("for into as in making make scented scenting scent") | {
    "make it",
    "fit for",
    "suitable for",
}
_SMELLS_OF = word_set("like of smell smells smelling")
_PERFUME_WORDS = word_set("perfume perfumes fragrance fragrances parfum cologne attar")
_PRODUCT_HEADS = _PERFUME_WORDS | word_set("scent accord blend formula oil")
# These are smells as often as uses, so "lavender soap" is a smell and "for soap" a product.
_SMELLS_TOO = word_set(
    """soap incense lipstick toothpaste mouthwash cologne aftershave cream makeup cleaner tissue
    detergent diaper nappy scrub"""
) | {"baby powder", "incense stick", "shaving cream", "shaving soap", "eau de cologne"}
_NOT_USES = word_set("perfume parfum foundation perm serum") | {"fine fragrance", "eau fraiche"}
_PRODUCT_NAMES = {
    fold(name): kind.name for kind in PRODUCT_KINDS for name in (kind.name, *kind.synonyms)
} | {"day cream": "face cream", "night cream": "face cream"}
# With no product named, the limits meant are those of fine fragrance.
_COMPLIANCE = ("ifra compliant", "ifra safe", "within ifra", "ifra compliance")
_PRODUCT_NAMES |= dict.fromkeys(_COMPLIANCE, "eau de parfum")
_LONGEST_PRODUCT = 4  # phrases


def _is_negated(phrases: list[Phrase], at: int) -> int | None:
    """The position of a negation that stands just before a phrase, as in "not too loud"."""
    for before in range(at - 1, max(at - 5, -1), -1):
        phrase = phrases[before]
        if phrase.kind in NEGATIONS or (
            phrase.kind == "minus" and not _is_negated(phrases, before)
        ):
            return before + 1
        if phrase.kind not in ("filler", "minus", "stress", "word") and phrase.key not in DEGREES:
            break
    return None


def _read_complaint(phrases: list[Phrase], at: int) -> None:
    """Aim "too loud" or "can't smell" at its note; without one it is about the whole."""
    phrase = phrases[at]
    subjects = [] if _is_negated(phrases, at) else scope_before(phrases, at)
    if phrase.kind == "lacks":
        subjects = smells_in([phrases[position] for position in scope_after(phrases, at)])
    for subject in subjects:
        subject.change = "less" if phrase.kind == "excess" else "more"
        subject.role = "absent" if phrase.kind == "excess" else "lead"
    if subjects:
        phrase.kind = "turn"
    else:
        phrase.kind, phrase.goal = "goal", ("loudness", -1.0 if phrase.kind == "excess" else 1.0)


def _describes_the_whole(phrases: list[Phrase], at: int) -> bool:
    """True for "a strong perfume" and "something subtle", and False for "strong coffee"."""
    after = [phrase for phrase in phrases[at + 1 : at + 3] if phrase.key != "but"][:1]
    if after and (after[0].key in SMELL_WORDS or after[0].kind in ("goal", "product")):
        return after[0].key not in ("note", "notes", "smell", "whiff", "odour", "odor", "aroma")
    ends = not after or after[0].kind in ("comma", "stop", "with")
    ends = ends or (after[0].kind == "and" and any(p.kind == "goal" for p in phrases[at : at + 3]))
    return ends and not scope_before(phrases, at, across=phrases[at - 1].key == "(")


def mark_goals(phrases: list[Phrase]) -> None:
    """Give each goal its direction before the cues are applied, which it must not mislead."""
    for at, phrase in enumerate(phrases):
        if phrase.kind in ("excess", "faint", "lacks"):
            _read_complaint(phrases, at)
        elif phrase.key in LOUDNESS_ADJECTIVES and _describes_the_whole(phrases, at):
            phrase.kind, phrase.goal = "goal", ("loudness", LOUDNESS_ADJECTIVES[phrase.key])
        if phrase.kind != "goal":
            continue
        phrase.goal = GOALS.get(phrase.key, phrase.goal)
        after_cue = _is_negated(phrases, at)
        listed = at > 1 and phrases[at - 1].kind == "or" and _is_negated(phrases, at - 2)
        suffixed = any(p.kind == "free" for p in phrases[at + 1 : at + 2])
        if not (after_cue or listed or suffixed):
            continue
        phrase.role = "absent"
        if phrase.goal and phrase.key not in COMPLAINTS and not phrase.key.startswith("too "):
            phrase.goal = (phrase.goal[0], -phrase.goal[1])
        if after_cue and all(p.kind != "or" for p in phrases[at + 1 : at + 2]):
            # The negation is spent: "a not too loud rose" is a rose.
            for spent in phrases[after_cue - 1 : at]:
                spent.kind = "filler"


def goal_levels(phrases: list[Phrase]) -> dict[str, float]:
    """The loudness, tenacity, lift and cost that are asked for, each from -1 to 1."""
    levels = dict(phrase.goal for phrase in phrases if phrase.goal)
    # A degree word that covers every note is about the whole: "faint coffee", "strong coffee".
    wanted = [p for p in smells_in(phrases) if p.role != "absent" and not p.incidental]
    keys = {phrase.key for phrase in phrases}
    is_new = keys.isdisjoint(("add", "more")) and not any(p.change for p in phrases)
    if wanted and is_new and all(p.role == "ambient" and not p.stage for p in wanted):
        levels.setdefault("loudness", -0.9 if keys & {"very", "barely", "extremely"} else -0.7)
    elif is_new and keys & _INTENSE and wanted and all(p.stressed for p in wanted):
        levels.setdefault("loudness", 0.6)
    return levels


def allowed_kinds(phrases: list[Phrase]) -> tuple[Kind, ...]:
    """The kinds of material that may be used; none if the text leaves that open."""
    kinds = set(_ALL_KINDS)
    for phrase in phrases:
        if phrase.kind == "goal" and phrase.key in KINDS:
            kind, alone = KINDS[phrase.key]
            if phrase.role == "absent" and not alone:
                # A ready-made base is mostly synthetic.
                kinds -= {kind, "base"} if kind == "chemical" else {kind}
            elif phrase.role != "absent" and (alone or any(p.key == "only" for p in phrases)):
                kinds &= {kind}
    return () if len(kinds) == len(_ALL_KINDS) else tuple(k for k in _ALL_KINDS if k in kinds)


def _is_the_use(phrases: list[Phrase], start: int, end: int) -> bool:
    """True if a product is what the scent is for, not what it should smell of."""
    name = joined_keys(phrases[start:end])
    if name in _COMPLIANCE:
        return all(phrase.key != "for" for phrase in phrases[end:])
    before = [p.key for p in phrases[max(start - 4, 0) : start] if p.kind not in ("smell", "goal")]
    before = [key for key in before if key not in (*ARTICLES, "my", "our", "new")]
    after = phrases[end : end + 1]
    if before and (before[-1] in _SMELLS_OF or _is_negated(phrases, start)):
        return False
    is_head = all(p.kind not in ("smell", "word") and p.key != "of" for p in after)
    article = start and phrases[start - 1].key in ARTICLES
    if before and before[-1] in _USE_WORDS and is_head:
        # Not "strawberries in cream" or "as clean as soap".
        return before[-1] not in ("in", "as", "into") or bool(article) or name not in _SMELLS_TOO
    if any(p.key in _PRODUCT_HEADS for p in after):
        return name not in _SMELLS_TOO or name == "soap"
    if name.startswith(("eau de", "ed", "extrait")):
        return name not in _SMELLS_TOO
    # "A vanilla candle", but not "a snuffed candle" or "candle smoke".
    lead_in = [p for p in phrases[:start] if p.key not in ARTICLES]
    notes = all(p.kind != "word" and p.kind != "place" and not p.entry.doubtful for p in lead_in)
    return bool(smells_in(lead_in)) and notes and is_head and name not in _SMELLS_TOO


def mark_product(phrases: list[Phrase], library: Library) -> None:
    """Make one phrase of the product that the text names as its use."""
    for start in range(len(phrases)):
        for end in range(min(start + _LONGEST_PRODUCT, len(phrases)), start, -1):
            run = phrases[start:end]
            name = joined_keys(run)
            use = _PRODUCT_NAMES.get(name) or _PRODUCT_NAMES.get(name.removesuffix("s"))
            if not use or run[0].entry.topic == "user" or run[0].key in "()":
                continue
            # "A perfume" only says what is being made, but "a perfume at 20%" has limits to keep.
            has_strength = [p.key == "at" or p.kind for p in phrases[end : end + 2]] == [
                True,
                "share",
            ]
            if _NOT_USES & {name, name.removesuffix("s")} and not has_strength:
                continue
            if not _is_the_use(phrases, start, end):
                break
            product = product_for(use)
            for phrase in phrases[end : end + 4] + phrases[max(start - 1, 0) : start]:
                if phrase.kind == "share" and 0 < (percent := percent_of(phrase) or 0) <= 100:
                    product, phrase.kind = product_for(use, percent), "filler"
                elif phrase.kind == "smell":
                    break
            phrases[start:end] = [_product_phrase(phrases, run, product, library)]
            return


def _product_phrase(
    phrases: list[Phrase], run: list[Phrase], product: Product, library: Library
) -> Phrase:
    """A product's phrase. It is a smell only in a text that names no other."""
    name = joined_keys(run)
    accords = (accord_named(n, library) for n in (f"{name} fragrance", name, product.name or ""))
    accord = next((accord for accord in accords if accord and accord.kind == "family"), None)
    phrase = Phrase("product", name, run[0].start, run[-1].end, accord=accord, product=product)
    if accord:
        phrase.entry = Entry(accord.descriptors[:2], accord.descriptors[2:], topic="accords")
        others = [p for p in smells_in(phrases) if not run[0].start <= p.start <= run[-1].start]
        phrase.kind = "product" if others else "smell"
    return phrase


def size_asked(phrases: list[Phrase]) -> Size | None:
    """Whether the text asks for one accord or a whole perfume, if it says or plainly implies so."""
    if len(staged(phrases)) > 1:
        return "perfume"
    for phrase in phrases:
        last = phrase.key.rpartition(" ")[2]
        if last == "accord" and phrase.role != "absent":
            return "accord"
        if phrase.product or last in _PERFUME_WORDS:
            return "perfume"
    # "A chypre" is a perfume, but "floral" is only a smell.

    def ends_a_noun(phrase: Phrase) -> bool:
        return phrases[0].key in ARTICLES and phrase is phrases[-1]

    nouns = (p for p in smells_in(phrases) if p.role == "lead" and not p.entry.explicit)
    families = (p for p in nouns if p.entry.topic == "perfumery" or ends_a_noun(p))
    return "perfume" if any(p.accord and p.accord.kind == "family" for p in families) else None
