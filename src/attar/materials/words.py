"""A material's name as plain words, and the words of the trade that say nothing of identity."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What kind of product a name is, by the word that says so.
FORMS: dict[str, str] = {
    word: form
    for form, words in {
        "oil": "oil oils eo otto essential ess essence huile essentielle aceite esencial olio olie",
        "absolute": """absolute abs absolue absolu absoluto absolut firabs hyperessence hypressence
            superessence""",
        "resinoid": "resinoid resinoide resin res oleoresin",
        "co2": "co2 sfe scfe",
        "concrete": "concrete cte butter beurre",
        "tincture": "tincture tinct teinture tinctuur infusion infu infused macerate maceration",
        "enfleurage": "enfleurage pomade",
        "attar": "attar",
        "extract": "extract ext extr extrait firgood",
        "base": """accord accords base bases blend blender compound fragrance fo perfume parfum
            replacer replacement substitute subst sub rep repl reconstitution reconstituted recon
            reconstruction recreation imitation artificial art type specialty speciality flavor
            flavour fleuressence ftec olifac oliffac givco synth synthetic dupe alternative
            booster""",
    }.items()
    for word in words.split()
}

_PRECEDENCE = (
    "base", "co2", "absolute", "resinoid", "concrete", "tincture", "enfleurage", "attar", "oil",
    "extract",
)  # fmt: skip

GRADES = _set("""
    natural nat naturel naturelle synthetic synth synt syn pure purest purified neat undiluted fcc
    fg usp bp ep nf ph eur kosher halal food cosmetic perfumery perfume fragrance technical tech
    reagent analytical standard std grade quality extra super supra prime premium select fine
    special coeur couer heart total redistilled redist distilled dist refined anhydrous absolute
    crystals crystal cryst crystalline crystallized powder powdered flakes solid semi liquid liq
    viscous organic bio certified isolate identical mixture mixed mix of isomers isomer racemic
    stabilized stabilised so called socalled aroma chemical molecule sample bottle new old
    antioxidant solvent carrier solution soln sol dilution diluted dil prediluted min ifra eu us
    high low purity odorless odourless undenatured denatured the tm pq bulk hc lrg reagentplus aka
    krist kristallin naturlich rein proof sda sd denat glacial puriss purum acs hplc gc etherische
    signature superior superieur supreme luxe deluxe ultimate pur perf parf fab hp bj usoc ord
    classique crist cristal cristallise org cert firbest sis rc toco stab optional ar
    csm natpop
""")

SUPPLIERS = _set("""
    iff givaudan giv firmenich firm dsm symrise sym takasago basf kao bedoukian bri synarome
    robertet mane biolandes payan bertrand lmr drt pfw sigma aldrich merck safc vigon ventos
    berje penta privi zeon solvay rhodia quest dragoco charabot albert vieille
    capua fils firad orpur bontoux
    perfumersworld pw pellwall fraterworks hermitage tpa
""")

# Where and how a natural was grown or made. The table tells some apart; the rest are one material.
ORIGINS = _set("""
    africa african albania algeria america american anatolia anatolian argentina australia
    australian austria bosnia bourbon brazil brazilian bulgaria bulgarian calabria calabrian
    california canada canadian ceylon china chinese comoros comores corsica corsican croatia
    dalmatian egypt egyptian england english ethiopia europe european florida france french
    germany grasse greece greek guatemala haiti haitian himalaya himalayan hungary india indian
    indonesia indonesian iran iranian israel italy italian jamaica japan japanese java kashmir
    kenya laos lanka sri madagascar mexico mexican morocco moroccan maroc mysore nepal oman
    paraguay persian peru portugal provence reunion russia russian serbia siam siberian sicily
    sicilian somalia somali south spain spanish sumatra sulawesi tahiti tasmania texas thailand
    thai tunisia tunisian turkey turkish uganda ukraine usa venezuela vietnam virginia atlas
    zealand caledonia assam cambodia east west indies salvador honduras aceh zanzibar reggio taif
    yugoslavia balkan mada nossi nosy comore cayenne nz tasmanian tucuman messina ivory coast
    papua guinea malabar kerala nigeria burma myanmar cambodian malaysia borneo hainan yunnan
    kazanlik isparta afghanistan moldova crimea slovenia macedonia cyprus lebanon
    namibia ecuador colombia bolivia chile dominica grenada oregon idaho yakima pays
""")
TREATMENTS = _set("""
    cold pressed expressed cp steam rectified rect md molecular fractionated folded fold fcf bf
    bergaptene bergapten furocoumarin free decolorized decolourised decolorised colourless
    colorless light dark iron aged matured wild wildcrafted virgin crude complete true i ii iii
    first second third x he vrai vraie atranol altitude ct chemotype terpeneless therapeutic
    unrefined harvested handmade homemade decol dec incol incolore deterpenated sfumatrice pelatrice
    torchio gold
""")
# With these and no form, "Jasmin Imperial" or "Rose Rouge" is a house's base, not the plant.
FANCY_WORDS = _set("""
    supreme imperial imperiale royal royale intense doux douce blanc blanche noir noire rouge vert
    verte bleu belle beau epice epicee orient dorient oriental orientale sauvage nouveau moderne
    modern antique vintage ancien precieux precious grand grande magic magique fleur fleurs
    petals petale petales flowers des la le les du de plus ultra neo beyond captive frais fraiche
    black velvet golden dore doree secret divine divin mystique nuit soir
    magnificent delight queen king pink extreme deluxe dream
""")
PLANT_PARTS = _set("seed bud root wood peel zest rind berry needle bean pod herb gum bark rhizome")

_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ω": "omega"}
_SIGNS = {"±": " dl ", "ß": " beta ", "'": "", "’": "", "œ": "oe", "&": " and "}
_TRANSLATION = str.maketrans(_SIGNS | {letter: f" {name} " for letter, name in _GREEK.items()})
_PHRASES = {
    r"\(\+/?[-−–]\)": " dl ",
    r"\(\+\)": " d ",
    r"\([-−–]\)": " l ",
    r"\bc[\s-]+(?=\d)": "c",
    r"\bco[\s-]2\b": "co2",
    r"\be\.o\b": "eo",
    r"\bf-tec\b": "ftec",
    r"\b(?:fragrance|perfume) grade\b|\bcis (?:and|\+) trans\b|\bp\. ?a\.": " ",
    # Pure and natural; the percent of patchoulol; an IFRA amendment.
    r"\bp +and +n\b|\bpa ?\d\d\b|\bifra ?\d\d\b": " ",
    r"\bp (?=nat|fab)|(?<=synth) p\b": " ",
    r"\bjungle essence\b": "co2",
    r"(?<=[a-z]{4})olie\b": " olie",
    r"\b(\d+)([ezrs])\b": r"\1 \2",
    r"(?<=[a-z]{3})(?=\d)|(?<=\d)(?=[a-z]{3})": " ",
}
_REWRITES = [(re.compile(pattern), new) for pattern, new in _PHRASES.items()]
_REWRITTEN = re.compile(r"[\d(.]|f-tec|grade|trans|olie| and |jungle| p\b")
_WORD = re.compile(r"[^\W_]+")
_CODE = re.compile(r"(?!c110$)(?:\d{2,}|[a-z]{1,3}\d{3,}[a-z]?|\d+x|\d{5,}[a-z]{1,2})")

# How many names' answers are kept. Reading one row asks about its name many times, and the
# bottles of a long list share names, parts of names and words.
REMEMBERED = 2**16


@lru_cache(REMEMBERED)
def words_of(text: str) -> tuple[str, ...]:
    """Lower-case words without accents: "(−)-β-Pinène" gives l, beta, pinene."""
    text = text.lower()
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    text = text.translate(_TRANSLATION)
    if _REWRITTEN.search(text):
        for pattern, new in _REWRITES:
            text = pattern.sub(new, text)
    return tuple(_WORD.findall(text))


def is_code(word: str) -> bool:
    """Whether a word is a product number. One digit could be a locant, and C12 is a chain."""
    return bool(_CODE.fullmatch(word))


def has_product_code(words: Words) -> bool:
    """Whether a name ends in the long number that makers give their bases."""
    return len(words) > 1 and bool(re.fullmatch(r"\d{5,7}[a-z]{0,2}", words[-1]))


def is_noise(word: str) -> bool:
    """Whether a word is a grade, a supplier or a product number."""
    return word in GRADES or word in SUPPLIERS or is_code(word)


def form_of(words: tuple[str, ...]) -> str | None:
    """The kind of product that the words name: "Rose absolute replacer" is a base."""
    forms = {FORMS[word] for word in words if word in FORMS}
    return next((form for form in _PRECEDENCE if form in forms), None)
