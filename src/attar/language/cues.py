"""The grammar's words: those that negate, soften, stress, join and end. Spelled as folded."""

from attar.language.goal_words import GOALS, KINDS, NEXT_STAGE, STAGE_VERBS
from attar.language.tokens import MINUS


def word_set(text: str) -> frozenset[str]:
    """The words of a space-separated list."""
    return frozenset(text.split())


_AMOUNTS = (
    "hint touch dash trace whisper whiff pinch splash drop bit tad smidge smidgen suggestion wisp "
    "tinge sprinkle sprinkling dusting dab twist lick breath shade streak thread veil echo shadow "
    "ghost speck sliver kiss squeeze spritz drizzle soupcon nuance accent undertone overtone "
    "undercurrent facet flicker glimmer murmur inkling swirl tiny_amount small_amount small_dose "
    "tiniest_amount smallest_amount slight_amount low_dose modicum scattering"
)
_LAYERS = (
    "base basenote base_note bottom_note background background_note backdrop backbone backing "
    "backnote back_note drydown dry_down foundation underpinning undernote under_note finish "
    "aftertaste trail edge supporting_note secondary_note minor_note accent_note"
)


def _forms(nouns: str, pattern: str) -> str:
    plain = [noun.replace("_", " ") for noun in nouns.split()]
    plural = [noun + ("es" if noun.endswith(("ch", "sh", "ss", "o")) else "s") for noun in plain]
    return "|".join(pattern.format(noun) for noun in plain + plural)


_CUES = {
    # Negates what follows.
    "not": """not|nt|nawt|never|dont|doesnt|isnt|arent|aint|wont|shouldnt|mustnt|wouldnt|cannot|cant
        |less|fewer|wasnt|werent|didnt|hasnt|havent|hadnt|instead of|rather than|as opposed to
        |in place of|unlike|far from|opposite of|nowhere near|swap|replace|hardly|not so much
        |without being|without smelling|without getting|nor""",
    # Negates a list that follows.
    "no": """no|nothing|none|neither|zero|0%|nada|nil|no more|anything but|everything but
        |anything other than|least favourite|least favorite|last thing i want|🚫|❌|⛔|🙅|👎|✖
        |❎""",
    # Negates a list that follows, but wants it when negated itself: "don't skip the rose".
    "reject": """without|w/o|w/out|wo|sans|minus|avoid|avoiding|avoids|exclude|excluding|skip
        |omit|skipping|omitting|drop the|hold the|hold back on|lose the|ditch|cut the|cut out
        |cut back on|cut down on|kill the|remove|removing|leave out|leaving out|leave off
        |take out|take away|keep out|strip out|get rid of|eliminate|ban|forget|nix|scrap the
        |spare me|free of|free from|devoid of|lacking|lacks|absence of|absent|stripped of
        |clear of|away from|stay off|lay off|easy on|tone down|dial down|dial back|turn down
        |reduce|decrease|lower the|halve|half the|soften the|pull back|low on
        |pass on|enough with|hate|hates|hated|dislike|dislikes|detest|detests
        |loathe|loathes|despise|despises|abhor|allergic to|allergy to|sensitive to|averse to
        |aversion to|sick of|tired of|bored of|bored with|fed up with|done with|had enough of
        |put off by|could do without|can do without|cant stand|cannot stand|can not stand
        |cant bear|cannot bear|cant abide|cannot abide|cant stomach|cant tolerate
        |cannot tolerate|cant handle|say no to|as little|as few|refuse|unwanted|no thanks to
        |drop any|drop anything|drop all|dropping|cut any|cut all|kill any|lose any|scrap|axe
        |delete|erase|banish|veto|vetoed|vetoes|rule out|rules out|ruled out|reject|rejects
        |rejected|nixed|shun|shuns|eschew|dodge|bypass|forgo|forego|suppress|mask the|hide the
        |get rid|stop adding|stop using|stop putting
        |do away with|done away with|steer away|stay away|back off|ease off|ease up on
        |complain about|complains about|complained about|complaints about|object to|objects to
        |headache from|headaches from|migraine from|migraines from|rash from|sick from
        |reacts to|react to|reacts badly to|react badly to|reaction to|intolerant to|intolerant of
        |im over|so over|gone off|went off|turned off by|grossed out by|repulsed by|wary of
        |could live without|can live without|rather do without|stop short of|stops short of
        |god forbid|heaven forbid|beware|beware of|watch out for|blacklist|donts|exclusions
        |negative|negatives|void of|bereft of|shy of|clear from|had it with""",
    "except": "except|except for|apart from|other than|aside from|besides|save for|barring"
    "|with the exception of|excepting",
    # Negates the very next smell.
    "minus": f"{MINUS}|➖|non|anti|un|too|too much|too many|overly",
    # Negates the smell just before.
    "free": "free",
    # Negates the smells before.
    "rejected": """no thanks|no thank you|no way|nope|yuck|ugh|ew|eww|a no|no no|no go|hard no
        |big no|hard pass|is out|are out|off limits|off the table|banned|forbidden|excluded
        |removed|taken out|left out|stripped out|taken away|omitted|avoided|not allowed
        |not wanted|not welcome|unwelcome|not needed|not for me|not my thing|isnt my thing
        |arent my thing|isnt for me|arent for me|not my style|not my cup of tea|dealbreaker
        |deal breaker|dealbreakers|has to go|must go|can go|me a headache|me headaches
        |me a migraine|me migraines|her a headache|him a headache|her headaches|him headaches
        |her migraines|him migraines|my migraines|me sick|me ill|me gag|me sneeze|me nauseous
        |me queasy|me feel sick|her sneeze|him sneeze|her sick|him sick|my stomach|me off|me out
        |is awful|is gross|is disgusting|is horrible|are awful|are gross|is boring
        |are boring|is bad|are bad|bad|is nasty|are nasty|is terrible|is vile|is revolting
        |is unbearable|is a problem|is a turn off|is wrong|would be wrong|would ruin|ruins
        |would spoil|bothers me|bother me|disgusts me|annoys me|toned down|dialled down
        |dialed down|turned down|dialled right down|dialled back|dialed back|overdone|overrated
        |allergy|allergies|🤢|🤮|headache|headaches|migraine|migraines|a rash|hives|nausea
        |need not apply|not included|is the last thing|are the last thing|out of the question
        |has got to go|have got to go|have to go|gotta go|needs to go|need to go|should go
        |stays out|stay out|kept out|dropped|ditched|skipped|is a mistake|is the enemy|is a pass
        |ill pass|nah|meh|blech|bleh|no sir|not me|never again|is verboten|prohibited|is taboo
        |me retch|me heave|me want to|me cough|me wheeze|me dizzy|her gag|him gag|her ill
        |him ill|her queasy|him queasy|my nerves|is hideous|is foul|is dreadful|is ghastly|sucks
        |is cloying on me|are horrible|are disgusting|are overdone|spoils it|kills it|wrecks it
        |has no place|have no place|no place here|can stay home|can get lost|can take a hike""",
    # Puts a list that follows in the background.
    "hint": _forms(f"{_AMOUNTS} {_LAYERS} bed layer", "{} of")
    + """|little|lil|tiny bit|backed by|backed with|supported by|underpinned by|underscored by
        |grounded by|grounded in|grounded with|anchored by|anchored in|softened by|softened with
        |rounded out by|rounded out with|rounded off with|rounded by|rounded with|accented with
        |accented by|laced with|tinged with|touched with|touched by|kissed by|kissed with
        |edged with|dusted with|sprinkled with|lifted by|brightened by|brightened with|warmed by
        |tempered by|finished with|resting on|sitting on|drying down to|dries down to
        |dry down to|fading to|fading into|fades to|fades into|settling into|settles into
        |hinting at|barely any|hardly any|just enough|light on|lesser extent|back it with
        |back it up with|round it out with|ground it with|soften it with""",
    # As "hint", but only when something has been asked for already.
    "over": """over|atop|on top of|than|maybe|perhaps|possibly|optionally|followed by|dont mind
        |wouldnt mind""",
    # Puts the next smell in the background, or the one before if none follows.
    "slight": """slightly|slight|faint|faintly|faintest|slightest|subtle|subtly|subtlest|lightly
        |mildly|softly|gently|delicately|vaguely|vague|barely|barely there|somewhat|bit|tad
        |distant|underlying|lingering|quiet|quietly|muted|understated|minimal|discreet
        |lowkey|low key
        |tiny|~|barely noticeable|barely perceptible|barely detectable|imperceptible
        |just noticeable|hardly noticeable|tiniest|merest|barest|kept low|low level|whispered
        |restrained|subdued|weak|far off|faraway|optional|secondary|smidge""",
    # As "slight", but only for a smell added to another: "rose with soft musk".
    "soft": "soft|light|gentle|delicate|mild|some",
    # Puts the smells before in the background, or those after if none precedes.
    "layer": _forms(_LAYERS, "{}")
    + "|"
    + _forms("hint touch trace tinge twist nuance accent undertone overtone facet whisper", "{}")
    + """|undercurrent|underneath|beneath|under|below|behind|in the distance|in the back
        |at the back|far away|from afar|lurking|peeking through|in support|supporting role
        |back seat|backseat|to round it out|to round it off|to soften it|to ground it|tinged
        |laced|kissed|pinch|dash|in moderation|to a minimum|sparingly|afterthought|for depth
        |supporting|support
        |on the side|for support""",
    "stress": """mostly|mainly|primarily|predominantly|chiefly|above all|most of all|especially
        |lots of|lot of|loads of|tons of|plenty of|heaps of|heavy on|big on|dominated by|led by
        |focus on|focused on|emphasis on|centred on|centered on|built around|built on|all about
        |strong|strongly|intense|intensely|very|extremely|super|extra|overwhelmingly|heavily
        |more|boost|increase|raise the|double the|triple the|push the
        |bring out|play up|turn up|amp up|emphasise|emphasize|highlight
        |highkey|high key|hella|lotsa
        |lead with
        |most importantly|blast of|burst of|starring|main note|cant get enough of|never enough
        |cannot get enough of|cant have too much|never too much|never have too much""",
    "stressed": """forward|bomb|dominant|dominates|dominate|dominating|centric
        |first and foremost|front and centre|front and center|up front|upfront|in front|the star
        |the focus|should lead|leads|leading|in the lead|the main thing|the main note
        |is the main|centre stage|center stage|in the foreground|at the forefront""",
    # Ends any scope; includes phrases that only look negative.
    "turn": """but|just|only|yet|though|although|however|instead|rather|whereas|while|still|then
        |so|otherwise|because|since|plus|+|➕|also|add|give me|gimme|i want|i need|i like|i love
        |id like|id love|i prefer|id prefer|id rather|i would like|i would prefer|prefer|love
        |loves|adore|think|keep|make it|go for|go with|looking for|stick to|stick with|simply
        |purely|yes|✅|👍|❤|not just|not only|not merely|not simply|nothing but|nothing except
        |nothing more than|nothing less than|nothing beats|nothing better than|nothing says
        |there nothing like|there is nothing like|theres nothing like|nothing quite like
        |nothing else|no more than|not unlike|not to mention|why not|no doubt|no matter|not sure
        |no idea|dont know|dunno|dont care|cant resist|cant beat|cant go wrong|cant stop
        |cant wait|cant decide|cant remember|cant describe|cant explain|cannot resist|not least
        |more or less|no problem with|if not|not against|not opposed to|not averse to
        |not afraid of
        |cant live without|cannot live without|cant do without|without question
        |without a doubt|without doubt|without fail|not bad|nothing is better than|no shortage of
        |no end of|nothing compares to|nothing tops|never tire of|never get tired of|no regrets
        |lets try|lets do|lets go|lets have|lets use|try|nothing wrong with
        |nothing against|never mind|cant help|not far from
        |no less|feel free|top note|top notes|heart note|heart notes|middle note|middle notes
        |mid notes|head note|head notes|opening note|opening notes""",
    # A note before is too strong; with none, the whole is.
    "excess": _forms("loud strong heavy dominant intense prominent obvious high powerful", "too {}")
    + """|is too much|are too much|is overpowering|is overwhelming|overpowers|takes over
        |sticks out|is overdosed|drowns everything|drowns out everything""",
    # A note before is too weak; with none, the whole is.
    "faint": _forms("weak faint quiet subtle soft low thin shy", "too {}")
    + "|is missing|gets lost|is lost|is buried|is drowned|disappears|is barely there",
    # A note after is too weak.
    "lacks": """cant smell|cannot smell|can not smell|dont smell any|can barely smell
        |can hardly smell|barely smell|cant detect|cant find the|cant pick out|dont get any
        |not enough|isnt enough|too little""",
    "goal": "|".join([*GOALS, *KINDS]),
    "with": "with|w/|featuring|alongside|including",
    "and": "and|n|as well as|-",
    "or": "or|/|and/or",
    "comma": ",|，|、",
    "colon": ":|=",
    "stop": ".|;|!|?|(|)|[|]|\n|。|>|→",
    "place": """in|on|at|inside|into|from|by|near|beside|through|across|around|during|after
        |before|for|outside|along|within|onto|among|against|out of|when|where|next to
        |fit for|suitable for""",
}

# The same in the languages whose note names are most like English, so that no refusal is missed.
_FOREIGN_CUES = {
    "reject": """ohne|sin|senza|sem|zonder|bez|utan|uten|uden|ilman|tanpa|fara|fara de|без|χωρις
        |بدون|بلا|בלי|ללא|sauf|ausser|außer|excepto|salvo|tranne|exceto""",
    "no": """kein|keine|keinen|keiner|keinem|nichts|pas de|pas d|pas du|aucun|aucune|rien de|nada de
        |ningun|ninguna|niente|nessun|nessuna|nenhum|nenhuma|geen|ingen|inga|никакой""",
    "not": """nicht|pas|pas trop|nao|niet|nie|inte|ikke|не|weniger|moins de|menos|meno""",
    "free": "frei|vrij|nelkul|olmadan|nashi|なし|抜き|없이",
    "and": "und|et|och|og|и",
    "or": "oder|ou|ni|noch|weder|nem|eller|или",
    "with": "mit|avec|met|med|с",
    "turn": "aber|mais|pero|maar|sondern|но",
}

CUES: dict[str, str] = {
    phrase.strip(" \n") or phrase: kind
    for kind, phrases in _CUES.items()
    for phrase in phrases.split("|")
} | {"|": "stop"}
CUES |= dict.fromkeys({*STAGE_VERBS, *NEXT_STAGE} - {*CUES}, "turn")
FOREIGN_CUES = {w.strip(): kind for kind, words in _FOREIGN_CUES.items() for w in words.split("|")}
CUES |= FOREIGN_CUES
NEGATIONS = frozenset({"not", "no", "reject"})
ARTICLES = ("a", "an")
# After a negation these grade the adjective that follows.
DEGREES = word_set("too overly so very as that terribly excessively particularly especially")
# Descriptors that say how a thing smells more than what it is: "fresh lemon" is a lemon.
QUALITIES = word_set(
    "aromatic brown clean cooked cooling dry fresh juicy natural odorless ripe sharp warm"
)

# Words that show a text to be about a smell.
SMELL_WORDS = word_set(
    """smell smells smelling smelled smelt smelly scent scents scented perfume perfumes perfumed
    parfum fragrance fragrances fragrant aroma aromas odour odours odor odors whiff stink stinks
    stinky stench reek reeks reeking note notes accord accords cologne sniff nose flavour flavor
    flavours flavors flavoured flavored taste tastes tasting vibe vibes
    vibez soliflore essence whiffs
    evoke evokes evoking reminiscent blend eau edp edt"""
)

# Words that carry nothing a user would miss: they are not reported as ignored.
FILLERS = SMELL_WORDS | word_set(
    """a an the this that these those it its itself is are was were be been being am im ive id ill
    i me my mine myself we us our you your youre he him his she her hers they them their theyre of
    to as if like likes liked want wants wanted wanting wanna need needs would could should can may
    might must shall will do does did done doing have has had having get gets got getting make makes
    made making go goes going gone come comes coming give gives let lets put take leave try trying
    use using find create please pls plz thanks thank thx hi hello hey ok okay um uh hmm lol idk tbh
    imo oh well yeah something anything everything thing things stuff kind kinda sort sorta type
    style ish esque really quite pretty fairly totally absolutely definitely actually basically
    literally honestly exactly ever even much many most any all both either each every other another
    else such same there here what which who whose how why whatever whatsoever about up down out off
    away back again now one ones someone somebody somewhere way lot enough almost remotely always
    feel feels feeling remind reminds reminding imagine looking look nice good great lovely
    beautiful fine best better real proper pure simple fan keen interested contain contains
    containing include mixed mix combined combo together top heart middle full filled thats whats
    theres couldnt etc ideally preferably stay end side based heavy
    rich deep big bold smth sth af rn ngl fr omg lmao haha bby bro u ur ya teh gonna outta"""
)
