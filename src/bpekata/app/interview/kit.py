"""One page of Markdown with which a friend who does not know BPE can run an interview."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bpekata.app.interview.markdown import bullets, table
from bpekata.app.interview.mock import pick_interviewer
from bpekata.course.handouts import planted_bugs
from bpekata.course.mistakes import mistakes
from bpekata.course.rounds import COMMON_MISTAKES, RUBRIC, START
from bpekata.interviewer import marking
from bpekata.interviewer.functions.calls import example_step
from bpekata.interviewer.functions.working import working
from bpekata.interviewer.interviewer import EXAMPLE, Interviewer
from bpekata.invocation import program
from bpekata.notation import show_counts, show_pair, show_tokens
from bpekata.oracle.training import rounds


@dataclass(frozen=True)
class Kit:
    seed: int
    rules: dict[str, str]
    page: str  # Markdown


def kit(round: str | None, seed: int | None, house: bool = False) -> Kit:
    interviewer, seed = pick_interviewer(round, seed, house)
    start = f"{program()} mock start --round {interviewer.round.name} --seed {seed}"
    paragraphs = _paragraphs(interviewer, seed, f"{start} --house" if house else start)
    return Kit(seed, interviewer.values, "\n\n".join(paragraphs) + "\n")


def _paragraphs(interviewer: Interviewer, seed: int, start: str) -> Iterator[str]:
    round = interviewer.round
    yield f"# Interviewer's kit: {round.name}, {round.minutes} minutes"
    about = (
        "The task is to glue a text's commonest two neighbours into one *token*, again and again."
    )
    if round.stages:
        about = "A *token* is a short piece of text, and its *id* is a number that stands for it."
    yield (
        f"Keep this page to yourself. {about} The candidate starts with `{start}`, and"
        f" `{program()} mock submit` tells you both which parts pass."
    )
    yield "## Read this out"
    if round.stages:
        yield from _stages(interviewer)
    else:
        yield interviewer.prompt.replace("\n\n", " ")
        yield _example(interviewer)

    yield "## Answer only when asked"
    fixed = ["threshold", "empty", "size", "libraries", "recount", "occurrences"]
    fixed += ["embedding", "encoding"] if "part 2" in round.parts else []
    if round.stages:
        fixed = interviewer.subject.in_the_kit
    yield bullets(
        [
            *(
                f"**{interviewer.subject.titles[topic]}** {interviewer.answer_on(topic)}"
                for topic in round.topics
            ),
            *(interviewer.answer_on(topic) for topic in fixed),
        ]
    )

    yield "## Hints: one for every five minutes stuck"
    # To fit one page, a round with stages leaves out the hints that say to ask about a rule.
    # A friend can see for themselves what was not asked.
    yield bullets(
        f"{part}: {hint.text}"
        for part, hints in round.hints.items()
        for hint in hints
        if not (round.stages and hint.until_asked)
    )

    common = [name for part in round.parts for name in COMMON_MISTAKES.get(part, [])]
    if round.stages:
        common = [name for stage in round.stages.values() for name in stage.mistakes[:1]]
    names = (
        planted_bugs(round, seed) if round.plants_bugs else filter(interviewer.is_mistake, common)
    )
    headlines = (mistakes()[name].headline for name in names)
    yield "## The planted bugs" if round.plants_bugs else "## Common mistakes"
    yield f"Watch for these, and name them only at the end: “{'”; “'.join(headlines)}”."

    yield "## Questions: tick each key point that you hear"
    yield bullets(_questions(interviewer, seed))
    yield "Also ask how they would test it, and have them write and `run` those tests."
    if change := interviewer.change(seed):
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
        question = marking.worded(each, seed)
        answer = " ".join(f"☐ {point}" for point in question.points) or question.model
        when = "Before part 1" if question.after == START else f"After {question.after}"
        yield f"{when}: **{question.text}** {answer}"


def _stages(interviewer: Interviewer) -> Iterator[str]:
    round = interviewer.round
    yield replace(interviewer, revealed=0).prompt
    first = "Ask the first question below. Then read" if round.opens_with_a_question else "Read"
    yield f"*{first} out one part at a time, each when the one before it has passed.*"
    yield from map(interviewer.task, round.parts)
    example = example_step(round, round.stages[round.parts[0]].examples[0])
    yield "If they ask how the first example comes about:"
    yield bullets(working(example))


def _example(interviewer: Interviewer) -> str:
    text, threshold = EXAMPLE
    steps = list(rounds([(list(text), 1)], threshold, interviewer.rules))
    rows = [
        [
            str(number),
            show_tokens(step.before[0][0]),
            show_counts(step.counts),
            show_pair(step.pair),
        ]
        for number, step in enumerate(steps, 1)
    ]
    last = ["end", show_tokens(steps[-1].after[0][0]), f"none reaches {threshold}", "stop"]
    return table(["Round", "Tokens", "Commonest pairs", "Merge"], [*rows, last])
