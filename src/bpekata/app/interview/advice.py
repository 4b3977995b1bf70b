"""What to practise after a mock. Each piece of advice names what went badly."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.mock import start_options
from bpekata.app.interview.rubric import Score
from bpekata.course.catalogue import Kata, find, katas
from bpekata.course.mistakes import mistakes
from bpekata.invocation import program
from bpekata.text import join_words, plural


@dataclass(frozen=True)
class Advice:
    what: str  # Markdown
    why: str
    kata: Kata | None = None


def practise_next(debrief: Debrief, scores: Mapping[str, Score]) -> list[Advice]:
    """Return advice for every line of the rubric that was not met, and for every mistake."""
    unmet = {name for name, score in scores.items() if score.met is False}
    return [*_katas(debrief), *_rubric_advice(debrief, unmet)]


def _katas(debrief: Debrief) -> Iterator[Advice]:
    # If the code failed because a rule was guessed, the skill to practise is asking, not coding.
    failed = [] if debrief.costly_guesses else debrief.failed_parts[:1]
    weak = {part: f"{part} did not pass" for part in failed}
    for rule in debrief.rules:
        if rule.was_wrong and not rule.guessed:
            weak[rule.topic] = f"your code did not follow the rule on {rule.topic}"
    for answer in debrief.answers:
        if not answer.is_good:
            how = "missed" if answer.text else "did not answer"
            how = "made too few key points on" if answer.text and answer.question.points else how
            weak[answer.question.name] = f"you {how} the {answer.question.name} question"
    round = debrief.interviewer.round
    drills = round.drills or dict.fromkeys(weak, find(round.kata).number)
    made = {name: mistakes()[name].headline for name in debrief.own_mistakes}
    # A colleague's bug is worth practising only if it was left in.
    left_in = [name for name in debrief.judgement.mistakes if name in debrief.given_mistakes]
    made |= {name: f"you left in your colleague's bug `{name}`" for name in left_in}
    for kata in katas():
        reasons = [why for each, why in weak.items() if drills.get(each) == kata.number]
        reasons += [why for name, why in made.items() if mistakes()[name].kata == kata.number]
        if reasons:
            yield Advice(f"Kata {kata.number}, {kata.name}", "; ".join(reasons), kata)


def _rubric_advice(debrief: Debrief, unmet: set[str]) -> Iterator[Advice]:
    if "Clarifies" in unmet:
        guessed = join_words([rule.topic for rule in debrief.rules if rule.guessed])
        what = "Before you code, work a small case by hand and ask about each choice in it"
        yield Advice(what, f"you did not ask in time about {guessed}")
    if "Plans" in unmet:
        what = "Tell the interviewer your approach in a sentence or two"
        yield Advice(what, "they heard no plan before your code")
    review = debrief.own_tests
    if "Tests" in unmet or review.wrong:
        what = "Write asserts on exact results that you worked out by hand, and `run` them"
        why = "no test of yours was run on your code"
        if review.wrong:
            what = "Check each test's expected value against the interviewer's rules"
            why = f"{plural(len(review.wrong), 'test')} would reject right code"
        elif review.count and len(review.caught) < len(review.missed):
            why = f"your tests let {plural(len(review.missed), 'mistake')} through"
        yield Advice(what, why)
    if weak := debrief.questions_to_redo:
        why = "these are the questions that you missed, skipped or left unticked"
        yield Advice(f"`{program()} quiz {' '.join(weak)}`", why)
    terms = debrief.record.terms
    options = start_options(terms.round, terms.seed, terms.house, terms.blind, terms.minutes)
    again = f"`{program()} mock {options}`"
    if "Correct" in unmet:
        yield Advice(f"Then sit this one again, with {again}", "your code did not pass in time")
    elif "Adapts" in unmet:
        yield Advice(f"Sit this one again, with {again}", "your code failed the new requirement")
    elif "Independent" in unmet:
        why = f"you took {plural(len(debrief.hints), 'hint')}"
        yield Advice("Sit another mock without hints", why)
