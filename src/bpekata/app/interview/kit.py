"""One page of Markdown with which a friend who does not know BPE can run an interview."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bpekata.app.interview.mock import pick_interviewer, start_options
from bpekata.app.interview.rubric import RUBRIC
from bpekata.course.mistakes import mistakes
from bpekata.invocation import program
from bpekata.markdown import bullets
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import START


@dataclass(frozen=True)
class Kit:
    seed: int
    rules: dict[str, str]
    page: str  # Markdown


def kit(round: str | None, seed: int | None, house: bool = False, assistant: bool = False) -> Kit:
    interviewer, seed = pick_interviewer(round, seed, house)
    start = f"{program()} mock start {start_options(interviewer.round.name, seed, house)}"
    paragraphs = [
        *(_to_an_assistant() if assistant else []),
        *_paragraphs(interviewer, seed, start),
    ]
    return Kit(seed, interviewer.values, "\n\n".join(paragraphs) + "\n")


def _to_an_assistant() -> Iterator[str]:
    yield (
        "You are my interviewer in a mock coding interview, and I am the candidate. Follow the kit"
        " below, which I have not read. Begin by giving me the command that starts the mock, and"
        " the question. Then wait for me."
    )
    yield bullets(
        [
            "Keep each turn short, ask one thing at a time, and write none of my code.",
            "Tell me a rule only when I ask about it. If the kit has no answer, say so.",
            "Do not work out an example yourself. Have me give the call to"
            f" `{program()} mock ask`, which computes it under the same rules.",
            "Do not say whether my code or my plan is right. Have me run"
            f" `{program()} mock submit`, and paste what it prints.",
            "If my answer misses a key point, ask one follow-up before you tell me the point.",
            "You have no clock, so ask me for the time. When I say that I have finished, go through"
            " the rubric, and quote me for each line.",
        ]
    )


def _paragraphs(interviewer: Interviewer, seed: int, start: str) -> Iterator[str]:
    round = interviewer.round
    yield f"# Interviewer's kit: {round.name}, {round.minutes} minutes"
    yield (
        f"Keep this page to yourself. {round.in_a_sentence} The candidate starts with `{start}`,"
        f" and `{program()} mock submit` tells you both which parts pass."
    )
    yield "## Read this out"
    yield from _read_out(interviewer)

    yield "## Answer only when asked"
    rules, answer_on = round.knowledge.rules, interviewer.answer_on
    facts = [*round.kit_facts, *(fact for part in round.parts.values() for fact in part.kit_facts)]
    yield bullets(
        [*(f"**{rules[t].title}** {answer_on(t)}" for t in round.topics), *map(answer_on, facts)]
    )

    yield "## Hints: one for every five minutes stuck"
    # The hints that say to ask about a rule are left out: a friend can see what was not asked.
    yield bullets(
        f"{name}: {hint.text}"
        for name, part in round.parts.items()
        for hint in part.hints
        if not hint.until_asked
    )

    common = [name for part in round.parts.values() for name in part.common_mistakes]
    planted = round.subject.given_mistakes(round, seed) if round.plants_bugs else []
    names = planted or filter(interviewer.is_mistake, common)
    headlines = (mistakes()[name].headline for name in names)
    yield "## The planted bugs" if planted else "## Common mistakes"
    yield f"Watch for these, and name them only at the end: “{'”; “'.join(headlines)}”."

    yield "## Questions: tick each key point that you hear"
    yield bullets(_questions(interviewer, seed))
    yield "Also ask how they would test it, and have them write and `run` those tests."
    if change := interviewer.pick_change(seed):
        yield "## With five minutes left, change a requirement"
        yield f"{change.text} `submit` tests this once they have answered or skipped each question."

    yield "## Rubric"
    applies = {"Adapts": bool(change), "Analyses": any(each.accepts for each in round.questions)}
    yield "  ".join(f"☐ {line}." for name, line in RUBRIC.items() if applies.get(name, True))


def _questions(interviewer: Interviewer, seed: int) -> Iterator[str]:
    round = interviewer.round
    for each in sorted(
        round.questions, key=lambda question: [START, *round.parts].index(question.after)
    ):
        question = each.worded(seed)
        answer = " ".join(f"☐ {point}" for point in question.points) or question.model
        when = "Before part 1" if question.after == START else f"After {question.after}"
        yield f"{when}: **{question.text}** {answer}"


def _read_out(interviewer: Interviewer) -> Iterator[str]:
    round = interviewer.round
    yield replace(interviewer, revealed=0).prompt.replace("\n\n", " ")
    if round.one_at_a_time:
        first = "Ask the first question below. Then read" if round.opens_with_a_question else "Read"
        yield f"*{first} out one part at a time, each when the one before it has passed.*"
        yield from map(interviewer.task, round.parts)
    yield round.subject.first_example_worked(interviewer)
