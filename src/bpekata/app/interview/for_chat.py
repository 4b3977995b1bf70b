"""One file of a finished mock, to paste into a chat assistant for feedback."""

import re

from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.story import Story
from bpekata.app.interview.timeline import conversation
from bpekata.markdown import bullets, escaped
from bpekata.text import clock_time, join_words, printable

FILENAME = "for-chat.md"
_REQUEST = (
    "I sat this mock coding interview. Give me feedback as its interviewer would: on my code, on"
    " what I asked, and on how I explained myself. Then name the two things that I should practise"
    " first. The result and the interviewer's examples come from running code, so trust them over"
    " your own arithmetic."
)


def page(debrief: Debrief) -> str:
    failed, interviewer = debrief.failed_parts, debrief.interviewer
    result = f"does not pass {join_words(failed, 'or')}" if failed else "passes every part"
    if debrief.change:
        met = "does not meet" if debrief.change_failure else "meets"
        result = f"passed every part. Then a requirement changed, and the code {met} it"
    code = printable(debrief.record.code_at_deadline.decode(errors="replace").replace("\r\n", "\n"))
    fence = "```" + max(re.findall("`+", code), key=len, default="")
    paragraphs = [
        _REQUEST,
        "## The question, and the conversation",
        transcript(debrief.story),
        "## The interviewer's rules, which I had to ask for",
        bullets(interviewer.answer_on(rule.topic) for rule in debrief.rules),
        "## My code",
        f"It {result}.",
        f"{fence}python\n{code.rstrip()}\n{fence}",
    ]
    return "\n\n".join(paragraphs) + "\n"


def transcript(story: Story) -> str:
    """Return the question and all that was said, as Markdown."""
    return "\n\n".join(
        f"**{line.speaker.capitalize()}, {clock_time(line.at)}:**"
        f" {escaped(line.text) if line.speaker == 'candidate' else line.text}"
        for line in conversation(story)
    )
