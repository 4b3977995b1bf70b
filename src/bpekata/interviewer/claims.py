"""Work out what a candidate assumes about one rule, so that the interviewer can say yes or no.

A wrong "yes" costs the candidate the interview, and a missing one costs nothing, since the rule is
stated anyway. So any wording that could be read in two ways yields no assumption.
"""

import re
from dataclasses import dataclass

from bpekata.interviewer.clauses import sentences
from bpekata.interviewer.knowledge import Claim, Knowledge

_NOT = (
    r"(?:not|never|no|cannot|(?:do|does|did|is|are|was|wo|would|should|ca|could"
    r"|have|has|need|must)nt)"
)
_NEGATION = re.compile(rf"\b{_NOT}\b")
_TAG = re.compile(
    rf"(?:,? {_NOT} (?:it|they|i|we|you|that right)|, (?:do|does|is|are) (?:we|it|they|i)"
    r"|, no|, or no|,? or am i wrong|,? unless (?:you|u|thats|theres|told)\b[\w ]*"
    r"|,? if you dont mind|,? if im not mistaken"
    r"|,? (?:is that|any) (?:a )?problem|,? not the (?:contrary|reverse|opposite|other way \w+)"
    r"|(?:^|,? )(?:(?:stop|correct|tell) me|shout|yell|say|let me know) if [\w ]*"
    r"|^(?:no|or not|(?:or )?(?:am i|is that) wrong|(?:is that a|any) problem))\W*$"
)
_REST_OF_PHRASE = r"(?:\([^()]*\)|[^,.?])*"  # The comma of a pair does not end it.
_REASON = re.compile(
    r"(?<=[\w)]),? (?:since|because|given that|so that|as long as|to (?:avoid|keep)"
    rf"|even (?:though|if|where|when)|so (?:my|the|i|we|it) (?:\w+ )?{_NOT}) {_REST_OF_PHRASE}"
    rf"|^(?:even (?:though|if)|although|unless you|since you said) {_REST_OF_PHRASE}, "
)
# "Skipping would be wrong" denies its subject.
_CALLED_WRONG = re.compile(r"^([\w ]+) (?:would be|is) (?:wrong|incorrect)(?: here)?(?=,|\W*$)")
_DOES_MATTER = re.compile(r"\b(?:does|do) matter\b")
_IRRELEVANT = re.compile(
    r"\b(?:(?:doesnt|dont|does not|do not) matter|(?:is|are) irrelevant|(?:has|have) no bearing"
    r"|plays? no (?:part|role))\b"
)
# Ways to say that the choice is the candidate's own. Claims know them all as "is arbitrary".
_FREE_CHOICE = re.compile(
    r"\b(?:(?:(?:doesnt|dont|wont|shouldnt|does not|do not) (?:really )?matter|makes no difference"
    r"|you dont (?:care|mind))(?: (?:which|how)\b|(?! (?:that|if|about|where|what)))"
    r"|is (?:up to me|my (?:choice|call))|(?:whichever|any) (?:end|way|order) i (?:like|want)"
    r"|either (?:\w+ )?(?:is (?:fine|ok|okay|acceptable)|works|will do))\b"
)
# With one of these, it may be only one aspect, or one case, that is said not to matter.
_ONE_ASPECT = re.compile(
    r"\b(?:position|appear|insert|length|long(?! as)|short|size|frequen|case|seen|first|earl|"
    r"where|here|even|dict|text|string|\w*(\w)\1\1)"
)
_OWN_SUBJECT = re.compile(r"(?:so |but )?(?:i|ill|im|id|we|well|it|they)\b")
_OPENER = re.compile(
    r"^(?:(?:no(?=[,.!])|so|ok|okay|and|but|wait|oh|well|sorry|hmm+|um+)\b[^\w(\[]*)+"
)
_CONTRAST = re.compile(r"\b(?:rather than|instead of|as opposed to)\b")
_OPEN_QUESTION = re.compile(
    r"(?:^|[,:] |\b(?:and|so|but|me|know|ask|sure) )(?:what|whats|which|how|who|where|why)\b"
    r"(?! (?:means|hands|gives|feels|seems|is (?:non|what)|i believe|[a-z] is the pair)\b)"
    r"|\b(?:what|(?<!the pair )(?<!the one )which (?:\w+ )?|how )\s?"
    r"(?:do|does|should|would|is|are|happens|about|many)\b"
    r"|^(?:if|when)(?: \w+){1,3}\?$"
    r"|\b(?:advise|clarify|explain|specify|say|wonder\w*) (?:how|what|which)\b"
    r"|^(?!.*\b(?:is|are)\b)(?:\w+ ){0,3}(?:policy|rules?|conventions?|behaviou?r|semantics)\b"
)
# With one of these, "yes" might mean either that the assumption holds or that it does not.
_TWO_WAYS = re.compile(
    r"\b(?:or|vs|versus|(?<!pick )(?<!take )either|whether|unless|except|otherwise|"
    r"matters?|wrong|mistake|bug|bad(?! \w+s? should| ids?| char| input)|"
    r"incorrect|problem|mind|change|fix|switch|stop \w+ing|doubt|unsure|not sure|dont know|no idea|"
    r"forbidden|disallowed|prohibited|banned|(?<!tied )against|false|untrue|"
    r"(?<!have )thought|used to|was going to(?=.*\bbut\b)|"
    r"at first|originally|initially|scratch that|last time|neither|nor|hardly|opposite|"
    r"loses?|loser|worry|bother|inverse|inverted|flipped|less|fewer|half|never mind|really|"
    r"i mean|(?<=, )er|ugh|oops|nobody|nothing(?! to do| but| sensible)|"
    r"(?<!ties are )(?<!tie is )(?<!are ties )broken|flaw\w*|in place of|had you|"
    r"if (?:\w+ ){1,2}were|(?:bigger|larger|higher|lower|smaller|more) than|and then again|"
    r"replace the \w*error|have to filter|"
    r"other way|different(?! (?:char|letter))|differently|care|"
    r"(?:would be|could|might)(?=.*\b(?:so|but) (?:i|im|ill)\b)|"  # an option that is then dropped
    r"prevent|refrain|rule out|ruled out)\b"
)
_NEGATIVE_QUESTION = re.compile(
    rf"(?:(?!not?\b|never){_NOT}|(?:do|does|is|are|should|can) (?:\w+ ){{1,3}}not)\b"
)
_UNREAD_DENIAL = re.compile(r"\b(?:without|avoid\w*)\b")
# A denial is not about the claim if it is inside "a letter that isn't there" or "if it isn't", if
# a new subject follows it, or if it is far ahead.
_DENIES_SOMETHING_ELSE = re.compile(
    rf"\w (?:that|which) {_NOT}\b|\b{_NOT}(?: \S+){{2,}} (?:ill|i|we|well)\b"
    rf"|\b(?:if|when|whenever) (?:\w+ ){{1,3}}{_NOT} (?:ill|i|we|well)\b|\b{_NOT}(?: +\S+){{7}}"
)
_PHRASE_END = re.compile(
    r"[,:] (?![^(\[]*[)\]]|\d)| (?:and|but|so|because|since|then) "
    r"|(?<!\bdo)(?<!\bdoes)(?<!\bis)(?<!\bare)(?<!\bwill)(?<!\bshould)(?<!\bam)(?<!\bim)"
    r"(?<!\bmust)(?<!\bwould)(?<!\bcan) (?=not )"
)


@dataclass(frozen=True)
class Assumption:
    holds: frozenset[str]  # the values of the rule under which the candidate is right
    negated: bool  # whether it was put as a denial, to which a bare "no" would be unclear


class _Unclear(Exception):
    """The words could be taken in two ways."""


def assumption(
    text: str, rule: str, subject: Knowledge, computed: list[Claim]
) -> Assumption | None:
    """Return what a plain text assumes about a rule, if that is beyond doubt."""
    is_free = bool(_FREE_CHOICE.search(text)) and not _ONE_ASPECT.search(text)
    is_denial = is_free and bool(_NEGATION.search(text))
    if is_free:
        text = _FREE_CHOICE.sub("is arbitrary", text)
    # A claim can name the aspect that is ruled out. If none does, the words are unclear.
    text, rulings = _IRRELEVANT.subn("is irrelevant", _DOES_MATTER.sub("applies", text))
    claims = [*computed, *subject.claims.get(rule, [])]
    found: list[Assumption] = []
    reasons: list[frozenset[str]] = []
    try:
        for sentence in sentences(text):
            reasons += _in_reasons(sentence, subject.claims.get(rule, []))
            if reasons and re.match(r"because|since", sentence):
                return None  # The assumption may be the reason, or what follows from it.
            if _OPEN_QUESTION.search(_OPENER.sub("", sentence)) and not (rulings or is_free):
                found = []  # "I would raise. What do you want?" asks for the rule itself.
            else:
                found += _in_sentence(_bare(sentence), rule, subject, claims, computed)
    except _Unclear:
        return None
    if not found or (is_free and any(each.holds for each in found)):
        return None
    holds = frozenset.intersection(*(each.holds for each in found))
    if not holds and all(each.holds for each in found):
        return None  # The claims contradict each other, so one of them was misread.
    if holds and not all(holds & each for each in reasons):
        return None  # The claim is right for a wrong reason, or the reverse.
    return Assumption(holds, is_denial or rulings > 0 or any(each.negated for each in found))


def asks_openly(text: str) -> bool:
    """Return whether a plain text has a question that "yes" or "no" would not answer."""
    return any(_OPEN_QUESTION.search(_OPENER.sub("", each)) for each in sentences(text))


def _bare(sentence: str) -> str:
    """Return a sentence without its opening words, its reasons and a tag such as "isn't it?"."""
    sentence = _REASON.sub("", _TAG.sub("", _OPENER.sub("", sentence)))
    return _CALLED_WRONG.sub(r"it is not \1", _CONTRAST.sub(", not", sentence))


def _in_reasons(sentence: str, claims: list[Claim]) -> list[frozenset[str]]:
    """Return the values of the rule that a sentence's reasons point to."""
    reasons = re.findall(r"\b(?:because|since) ([^,.?]*)", sentence)
    firsts = (next((c for c in claims if c.says.search(each)), None) for each in reasons)
    return [claim.holds for claim in firsts if claim and claim.holds is not None]


def _in_sentence(
    sentence: str, rule: str, subject: Knowledge, claims: list[Claim], computed: list[Claim]
) -> list[Assumption]:
    unread = sentence
    for claim in computed:  # "(a, b) loses" has been read already, although "loses" is a risk.
        unread = claim.says.sub("", unread)
    if _TWO_WAYS.search(unread):
        raise _Unclear
    if rule in subject.cases:
        sentence = subject.cases[rule].sub("new", sentence)
    if _NEGATIVE_QUESTION.match(sentence):
        raise _Unclear
    values = frozenset(subject.rules[rule].answers)
    found: list[Assumption] = []
    for claim in computed:  # The commas in "aa, aa, a" do not end a phrase.
        sentence = claim.says.sub(lambda match: re.sub(r", |,? then ", ",", match[0]), sentence)
    phrases = _PHRASE_END.split(sentence)
    for phrase, following in zip(phrases, [*phrases[1:], ""], strict=True):
        in_phrase = _in_phrase(phrase, claims, values)
        stands_apart = _OWN_SUBJECT.match(following) or (found and phrase.startswith("not "))
        if not in_phrase and _NEGATION.search(phrase) and not stands_apart:
            raise _Unclear  # Something is denied, and it may be the claim in the next phrase.
        found += in_phrase
    return found


def _in_phrase(phrase: str, claims: list[Claim], values: frozenset[str]) -> list[Assumption]:
    held, rest, end = [], phrase, 0
    for claim in claims:
        if match := claim.says.search(rest):
            if claim.holds is None:
                raise _Unclear
            held.append(claim.holds)
            end = max(end, match.end())
            # "No overlaps" is a claim in itself, but "overlaps do not count" denies one.
            blank = _blanked(match[0], keep_negation=not _is_own_negation(match[0]))
            rest = rest[: match.start()] + blank + rest[match.end() :]
    if "irrelevant" in rest:
        raise _Unclear
    if not held:
        return []
    negations = list(_NEGATION.finditer(rest))
    if not negations and not _UNREAD_DENIAL.search(rest):
        return [Assumption(holds, negated=False) for holds in held]
    one_denial = len(negations) == len(set(held)) == 1 and negations[0].start() < end
    if not one_denial or _UNREAD_DENIAL.search(rest) or _DENIES_SOMETHING_ELSE.search(rest[:end]):
        raise _Unclear
    return [Assumption(values - held[0], negated=True)]


def _is_own_negation(words: str) -> bool:
    return bool(re.match(r"(?:no|that|which) ", words))


def _blanked(words: str, keep_negation: bool) -> str:
    """Return as many spaces as there are characters, so that no other claim matches them."""
    return " ".join(
        word if keep_negation and _NEGATION.fullmatch(word) else " " * len(word)
        for word in words.split(" ")
    )
