"""One page of Markdown with which a friend who does not know BPE can run an interview."""

from collections.abc import Iterator

from bpekata.course.mistakes import mistakes
from bpekata.display.markdown import bullets, table
from bpekata.display.tokens import show_counts, show_pair, show_tokens
from bpekata.mock.assumptions import WANTED_BY
from bpekata.mock.handouts import planted
from bpekata.mock.interviewer import EXAMPLE, Interviewer
from bpekata.mock.script import FIXED_ANSWERS, RUBRIC, TITLES
from bpekata.oracle.training import rounds

_COMMON = {
    "part 1": ["threshold-strict", "drops-last-token", "crashes-when-empty", "tie-first-seen"],
    "part 2": ["encode-longest-match"],
}


def page(interviewer: Interviewer, seed: int, start: str) -> str:
    """`start` is the command that gives the candidate this very interview."""
    return "\n\n".join(_paragraphs(interviewer, seed, start)) + "\n"


def _paragraphs(interviewer: Interviewer, seed: int, start: str) -> Iterator[str]:
    round = interviewer.round
    yield f"# Interviewer's kit: {round.name}, {round.minutes} minutes"
    yield (
        "Keep this page to yourself. The task is to glue a text's commonest two neighbours into one"
        f" *token*, again and again. The candidate starts with `{start}`, and `bpekata mock submit`"
        " tells you both which parts pass."
    )
    yield "## Read this out"
    yield interviewer.prompt.replace("\n\n", " ")
    yield _example(interviewer)

    yield "## Answer only when asked"
    fixed = ["threshold", "empty", "size", "libraries"]
    fixed += ["embedding", "encoding"] if "part 2" in round.parts else []
    yield bullets(
        [
            *(f"**{TITLES[topic]}** {interviewer.on(topic).answer}" for topic in round.topics),
            *(FIXED_ANSWERS[topic] for topic in fixed),
        ]
    )

    yield "## Hints: one for every five minutes stuck"
    yield bullets(f"{part}: {hint}" for part, hints in round.hints.items() for hint in hints)

    names = [name for part in round.parts for name in _COMMON.get(part, [])]
    names = [name for name in names if WANTED_BY.get(name) not in interviewer.values.values()]
    yield "## The planted bugs" if round.name == "review" else "## Common mistakes"
    headlines = (
        mistakes()[n].headline for n in (planted(seed) if round.name == "review" else names)
    )
    yield f"Watch for these, and name them only at the end: “{'”; “'.join(headlines)}”."

    yield "## Follow-ups, with model answers"
    yield bullets(f"After {q.after}: **{q.text}** {q.model}" for q in round.questions)

    yield "## Rubric"
    yield "  ".join(f"☐ {line}." for line in RUBRIC.values())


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
