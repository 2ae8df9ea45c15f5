"""Sayings, names and errands in which a smell's name stands for something else."""

import re

from attar.language.cues import word_set
from attar.language.phrases import Phrase

# Patterns over folded words. Each line stands alone.
_SAYINGS = r"""grass is (always )?greener|(it|its|is|was) a piece of cake
    |(spilled|spilt) milk|spill\w* the (beans|tea)
    |life gives you lemons|out of the woods|compar\w* apples (and|to) oranges|cream of the crop
    |apple of \w+ eye|(bad|big) apple|apple a day|in a nutshell|couch potato
    |(go|goes|going|went|gone|drives? me|driving me) (bananas|nuts)|home the bacon|sour grapes
    |(my|our|their|his|her) bread and butter|(big|say) cheese|(cherry|icing) on the cake
    |red herring|fish out of water|fish to fry|grain of salt|salt of the earth
    |raining cats and dogs|under the weather|rain check|rain on \w+ parade|right as rain
    |storm in a teacup|break\w* the ice|thin ice|tip of the iceberg|smoke and mirrors
    |holy (smokes|cow)|(knock on|touch) wood|(forest|wood) for the trees|around the bush
    |wrong tree|over a new leaf|coming up roses|hit the hay|make hay|last straw|midnight oil
    |needle in a haystack|cut the mustard|in a (pickle|jam)(?! \w)|easy as pie|humble pie
    |pie in the sky|(tough|smart) cookie|cookie crumbles|cold (feet|turkey)|egg on \w+ face
    |eggs in one basket|full of beans|cool beans|peas in a pod|hold your horses|soap opera
    |elephant in the room|cat out of the bag|let sleeping dogs|same boat|ship has sailed
    |water under the bridge|bit\w* the dust|cloud nine|over the moon|raspberry pi|linux mint
    |apple (watch|store|pay|music|id|tv)|(accept|clear|delete|browser) (all |my )?cookies
    |guns n roses|spice girls|pearl jam|(chuck|halle) berry|tiger woods
    |good (morning|evening|night)(?! \w+ \w)|heart of (gold|stone)|(went|turned|gone) sour$
    |(movie|film|song|joke) (is|was) (so |a bit )?(cheesy|sweet|dry)|happy birthday|ok cool
    |gathers no moss|rolling stone|the cold war"""
_ERRANDS = r"""how (to|do|does|did|much|many|long|far|old|often)|what (time|year|day)
    |(when|where|why) (is|are|was|does|do|did|can|will)|who (is|was|won|wrote|invented|made)
    |is it going to|will it|remind me to|(dont forget|remember) to|directions to
    |weather (in|for|forecast)
    |(i|we) (need|have|forgot|ought) to (book|buy|call|pay|fix|cancel|order|renew|pick up|get to)"""
_BUSINESS = word_set(
    """password login username email inbox invoice refund receipt spreadsheet software download
    install installed reboot wifi bluetooth app website iphone laptop charger subscription tax
    salary mortgage insurance shareholders earnings revenue announced released cancelled
    canceled delayed postponed rescheduled deadline calories surname booking
    confirmation timetable lyrics tutorial chart"""
)


def _pattern(lines: list[str]) -> str:
    return r"(?<!\S)(?:" + "|".join(line.strip(" |") for line in lines) + r")(?!\S)"


def smells_in_sayings(phrases: list[Phrase]) -> list[Phrase]:
    """The smells that stand inside a saying or a proper name."""
    text = " ".join(phrase.key for phrase in phrases)
    # Compiling every saying would take longer than the rest of a parse.
    words = [word for phrase in phrases if phrase.kind == "smell" for word in phrase.key.split()]
    lines = [line for line in _SAYINGS.splitlines() if any(word in line for word in words)]
    spans = [smells.span() for smells in re.finditer(_pattern(lines), text)] if lines else []
    smells, start = [], 0
    for phrase in phrases:
        end = start + len(phrase.key)
        if phrase.kind == "smell" and any(start < b and a < end for a, b in spans):
            smells.append(phrase)
        start = end + 1
    return smells


def is_errand(phrases: list[Phrase]) -> bool:
    """Whether a text opens as a factual question or a chore, or talks of bills and software."""
    keys = [phrase.key for phrase in phrases]
    subject = keys[: keys.index("for")] if "for" in keys else keys
    if not _BUSINESS.isdisjoint(subject):
        return True
    return bool(re.match(_pattern(_ERRANDS.splitlines()), " ".join(keys)))
