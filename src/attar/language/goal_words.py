"""The words for a formula's stages, how it behaves and what it is made of. Spelled as folded."""

from attar.domain.material import Kind
from attar.domain.target import Stage


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split("|")]


_STAGE_NOUNS: dict[Stage, str] = {
    "top": "top|top note|head|head note|opening|opening note|start|first|intro|up front|upfront",
    "heart": "heart|heart note|middle|middle note|mid|mid note|core",
    "base": """base|base note|basenote|bottom|bottom note|drydown|dry down|finish|trail|foundation
        |end|ending|last""",
}
_STAGE_VERBS: dict[Stage, str] = {
    "top": """opens|opens with|open with|opens on|open on|opening with|opening on|starts with
        |start with|starts|starts off|starting with|begins with|begin with|beginning with
        |kicks off with""",
    "base": """drying down to|dries down to|dry down to|dries down into|drying down into|dries down
        |dries to|drying to|fading to|fading into|fades to|fades into|settling into|settles into
        |settles on|settles to|settle into|ends with|ends on|ends in|ending with|ending on|ending in
        |end with|end on|finishes with|finishing with|finishes on|closes with|closing with
        |finishing on|lingers as|lingering on|rests on|finally""",
}
STAGE_NOUNS = {word: stage for stage, words in _STAGE_NOUNS.items() for word in _phrases(words)}
STAGE_VERBS = {word: stage for stage, words in _STAGE_VERBS.items() for word in _phrases(words)}
# These move on from a stage that has been named to the one after it.
NEXT_STAGE = frozenset(
    _phrases(
        """then|followed by|gives way to|giving way to|give way to|unfolds into|unfolding into
        |melts into|melting into|blooms into|develops into|developing into|moves into|moving into
        |leads into|leading into|leading to|leads to|evolves into|turns into|→|>"""
    )
)

# These describe a fault, so they ask for its opposite whether or not they are negated.
_FADING = """doesnt last|does not last|dont last|wont last|fades too fast|fades too quickly
    |fades too soon|fades fast|fades quickly|fade quickly|fade fast|disappears quickly
    |disappears too fast|disappears too quickly|too fleeting|too short lived|gone in an hour
    |gone too soon|gone in minutes|dies quickly"""
_FLAT = "too flat|too dull|too dense|too muddy|falls flat|is flat|feels flat"
_COSTLY = "too expensive|too costly|too pricey|costs too much"
COMPLAINTS = frozenset(_phrases(f"{_FADING}|{_FLAT}|{_COSTLY}|lasts too long"))

_GOALS = {
    ("tenacity", 1.0): f"""{_FADING}|long lasting|longlasting|longer lasting|lasting|long wearing
        |long lived|tenacious|tenacity|longevity|staying power|lasts|lasts long|last long
        |lasts longer|last longer|lasts all day|last all day|last for hours|make it last|to last
        |should last|must last|will last|persistent|substantive|substantivity|fixation
        |lasts for days|and last long|all day wear|stays on|more base|more base notes""",
    ("tenacity", -1.0): "fleeting|short lived|ephemeral|lasts too long|quick to fade",
    ("lift", 1.0): f"""{_FLAT}|lift|diffusive|diffusion|radiance|sparkle|more top|more top notes
        |open it up|livelier|more volatile""",
    ("lift", -1.0): "less top|less top notes|fewer top notes",
    ("loudness", 1.0): """loud|louder|powerful|potent|beast mode|projection|projects|sillage
        |to project|must project|should project|and project
        |room filling|overpowering|overwhelming|scent throw|hot throw|cold throw|high impact""",
    ("loudness", -1.0): """skin close|close to the skin|close to skin|sits close|unobtrusive
        |low projection|low sillage|soft projection|soft sillage|soft spoken""",
    (
        "cost",
        -1.0,
    ): f"""{_COSTLY}|cheap|cheaper|inexpensive|affordable|low cost|lower cost|on a budget
        |economical|cut the cost|reduce the cost|lower the cost|cut costs|cost less|costs less
        |less expensive|less costly|cheap to make|budget friendly""",
}
GOALS: dict[str, tuple[str, float]] = {
    phrase: goal for goal, phrases in _GOALS.items() for phrase in _phrases(phrases)
}

# These grade a note if there is one beside them, and else the whole formula.
LOUDNESS_ADJECTIVES = {
    **dict.fromkeys(_phrases("strong|stronger|intense|bold|heavy|bolder"), 1.0),
    **dict.fromkeys(_phrases("subtle|quiet|soft|light|gentle|delicate|discreet|understated"), -1.0),
    **dict.fromkeys(_phrases("subtler|quieter|softer|lighter|gentler|weaker"), -1.0),
}

# For each phrase a kind of material, and whether the phrase asks for that kind alone.
_KINDS: dict[tuple[Kind, bool], str] = {
    ("natural", True): """all natural|all naturals|100% natural|fully natural|entirely natural
        |completely natural|purely natural|only natural|natural only|natural perfume
        |natural perfumery|natural fragrance|botanical perfume|from naturals|using naturals
        |from natural materials|from natural ingredients|from essential oils|with naturals
        |make it natural""",
    ("natural", False): """naturals|natural materials|natural ingredients|natural oils
        |natural extracts|essential oils|eos|botanicals""",
    ("chemical", True): """all synthetic|100% synthetic|fully synthetic|entirely synthetic
        |only synthetic|synthetic only|from synthetics|using synthetics|from aroma chemicals""",
    ("chemical", False): """synthetics|synthetic materials|synthetic ingredients|aroma chemicals
        |aromachemicals|aromachems|molecules|single molecules|aroma molecules""",
    ("base", False): "bases|ready made bases|premade bases|fragrance oils|specialty bases",
}
KINDS: dict[str, tuple[Kind, bool]] = {
    phrase: kind for kind, phrases in _KINDS.items() for phrase in _phrases(phrases)
}
