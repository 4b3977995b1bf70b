"""The debrief of a mock, as Markdown."""

from collections.abc import Iterator, Mapping, Sequence

from bpekata.app.interview import for_chat
from bpekata.app.interview.advice import Advice
from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.debrief_model import from_the_model
from bpekata.app.interview.reading import matters_most, reading
from bpekata.app.interview.rubric import Score
from bpekata.app.interview.story import Exchange
from bpekata.course.mistakes import mistakes
from bpekata.markdown import bullets, escaped, table, with_code
from bpekata.runner.failure import Failure
from bpekata.store.mock_events import Saved
from bpekata.text import clip, clock_time, join_words, plural, side_by_side

_EXPLAINED_MISSES = 3
_MET = {True: "yes", False: "no", None: "–"}


def page(debrief: Debrief, scores: Mapping[str, Score], advice: Sequence[Advice]) -> str:
    return "\n\n".join(_paragraphs(debrief, scores, advice)) + "\n"


def _paragraphs(
    debrief: Debrief, scores: Mapping[str, Score], advice: Sequence[Advice]
) -> Iterator[str]:
    record = debrief.record
    blind = ", blind" if record.terms.blind else ""
    length = "1 minute" if record.terms.minutes == 1 else f"{record.terms.minutes:g} minutes"
    yield f"# Debrief: {record.terms.round}, {length}{blind}"
    level, why = reading(debrief, scores)
    yield f"**Reading: {level}.** {why}"
    yield f"**What matters most:** {matters_most(debrief, scores)}"
    yield from _result(debrief)

    yield "## Timeline"
    yield bullets(
        f"{clock_time(at)} {what}{' (overtime)' * (at > record.terms.seconds)}"
        for at, what in debrief.timeline
    )

    yield "## This interviewer's rules"
    rules, answer_on = debrief.rules, debrief.interviewer.answer_on
    yield bullets(f"**{rule.topic}: {rule.value}.** {answer_on(rule.topic)}" for rule in rules)
    yield table(
        ["Topic", "You asked", "Your code assumed", "It cost you"],
        ([r.topic, r.asked, r.assumed or "cannot tell", r.cost] for r in rules),
    )

    yield "## Mistakes"
    yield bullets(_mistakes(debrief)) or "No known mistake was recognised."

    yield "## Your tests"
    yield from _own_tests(debrief)

    yield "## Questions"
    for answer in debrief.answers:
        yield f"**{answer.question.text}**"
        yield bullets(_answer(answer))
    if unasked := debrief.questions_not_reached:
        yield f"You did not reach these: {join_words(unasked)}. The quiz has them."

    if debrief.remarks:
        yield "## Remarks on your code"
        yield bullets(debrief.remarks)

    yield "## Rubric"
    yield table(
        ["Line", "Met", "Evidence"], ([name, _MET[met], why] for name, (met, why) in scores.items())
    )

    yield from from_the_model(debrief.story)

    yield "## Practise next"
    yield bullets(f"{each.what}: {each.why}." for each in advice) or (
        "Nothing went badly. Try another round, or a blind mock."
    )
    yield (
        f"For more feedback, give a chat assistant `mocks/{record.terms.name}/{for_chat.FILENAME}`."
        " It holds the question, your code and the conversation."
    )


def _result(debrief: Debrief) -> Iterator[str]:
    record = debrief.record
    when = "at the deadline" if debrief.ended > record.terms.seconds else "at the end"
    failed = debrief.failed_parts
    verdict = f"does not pass {join_words(failed, 'or')}" if failed else "passes every part"
    yield (
        f"**Your code, as it stood {'before the change' if debrief.change else when}, {verdict}.**"
        f" You took {plural(len(debrief.hints), 'hint')}. The seed was {record.terms.seed}."
    )
    if debrief.changed_since:
        saved = max((event.at for event in debrief.story.all(Saved)), default=0)
        yield (
            f"The file has changed since. What counts is the version from {clock_time(saved)}, the"
            " last one seen before the deadline."
        )
    if failed and failed[0] not in debrief.interviewer.parts:
        yield f"You were not given {failed[0]}, since you had not got past the part before it."
    else:
        yield from _failure(debrief.judgement.failure)
    if found := debrief.location:
        yield f"Where: {escaped(found.place)}. {with_code(found.message)}"
    if debrief.change:
        met = "does not meet" if debrief.change_failure else "meets"
        yield f"Then a requirement changed. {debrief.change.text}"
        yield f"**Your code, as it stood {when}, {met} it.**"
        yield from _failure(debrief.change_failure)


def _failure(failure: Failure | None) -> Iterator[str]:
    if failure:
        expected, yours = side_by_side(failure.expected, failure.actual)
        said = {"call": failure.short_call, "expected": expected, "yours": yours}
        yield f"What failed: {escaped(failure.message.replace('`', ''))}"
        if failure.kind != "missing":
            yield bullets(f"{k}: {escaped(clip(text, 300))}" for k, text in said.items() if text)


def _mistakes(debrief: Debrief) -> Iterator[str]:
    for name in debrief.mistakes:
        state = (
            "still there" if name in debrief.judgement.mistakes else "not found in the final code"
        )
        if name in debrief.own_mistakes:
            yield f"`{name}`: {mistakes()[name].headline} ({state})."
        else:
            yield f"`{name}` was in the code that you were given ({state}). {mistakes()[name].rule}"


def _own_tests(debrief: Debrief) -> Iterator[str]:
    review = debrief.own_tests
    if not review.count:
        yield "You wrote none. Asserts and `test_` functions in your file count as tests."
        return
    parts = [debrief.interviewer.round.parts[part] for part in debrief.interviewer.parts]
    names = [*dict.fromkeys(f"`{part.function}`" for part in parts)]
    yield (
        f"Your {plural(review.count, 'test')} ran with {join_words(names)} replaced:"
        f" by a right version, and by {len(review.caught + review.missed)} that each make one"
        " common mistake."
    )
    lines = [
        f"**{escaped(name)} is wrong**, and so catches nothing. On the right version:"
        f" {escaped(' '.join(error.replace('`', '').split()))}"
        for name, error in review.wrong.items()
    ]
    lines += [
        f"{escaped(name)} was left out: it uses your code's internals, or is too slow on ours."
        for name in review.unjudged
    ]
    for label, names in [("Caught", review.caught), ("Missed", review.missed)]:
        listed = ", ".join(f"`{name}`" for name in names)
        lines.append(f"{label} {len(names)}: {listed}." if names else f"{label} none.")
    yield bullets(lines)
    if review.missed:
        own_first = sorted(review.missed, key=lambda name: name not in debrief.mistakes)
        headlines = [mistakes()[name].headline for name in own_first[:_EXPLAINED_MISSES]]
        yield f"For example, no test would notice if {', or if '.join(headlines)}."


def _answer(answer: Exchange) -> Iterator[str]:
    verdict = {True: " (right)", False: " (wrong)", None: ""}[answer.right]
    yield f"Your answer: {escaped(answer.text) or 'none'}{verdict}"
    if not answer.question.points:
        yield f"A model answer: {answer.question.model}"
    elif answer.text and answer.ticked is None:
        yield "You ticked nothing, so no key point counts as shown."
    for number, point in enumerate(answer.question.points, 1):
        yield f"{'✓ Shown' if number in (answer.ticked or ()) else '✗ Not shown'}: {point}"
