"""Measure a language model on the labelled sets in unseen/, with no server.

python tests/project/replay.py prompts FILE    write the product's prompts, without the labels
python tests/project/replay.py score FILE      replay a file of replies to those prompts
"""

import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import utterances
from bpekata.course.catalogue import read_toml
from bpekata.interviewer.model.client import ModelError
from bpekata.interviewer.model.ticking import ticks_for
from bpekata.interviewer.model.understanding import intents_of
from bpekata.interviewer.understanding import understand
from bpekata.subjects.script import questions

HOW_TO_REPLY = """\
Each section below has a system prompt, and then numbered user messages, one on each line.
Answer each message by itself, as the model that was given that system prompt and that message.
Write one line for each: its number, a space, and the JSON reply on that same line. For example:

0 {"intents": ["asks time"], "calls": []}

Write nothing else in the file, and keep any follow_up to a few words."""


def turn(subject, text, conversation):
    """Return what identifies an utterance, whichever interviewer hears it."""
    return subject, bool(conversation.change), *(e.question for e in conversation.earlier), text


def requests_about(subject):
    """Return the request for each utterance. The built-in interviewer takes any earlier turns."""
    found, interviewer = {}, utterances.interviewers(subject)[0]
    for label, texts in read_toml(utterances.UNSEEN / f"{subject}.toml").items():
        for whole in texts:

            def note(text, conversation, whole=whole):
                if len(conversation.earlier) == whole.count(" || "):
                    found[turn(subject, text, conversation)] = intents_of(text, conversation)
                return understand(text, conversation)

            utterances.marks(label, whole, interviewer, note)
    return found


def spoken_answers():
    for name, answers in read_toml(utterances.UNSEEN / "key_points.toml").items():
        yield from ((questions()[name], each["says"], each["points"]) for each in answers)


def numbered_requests():
    """Yield a number, a key and a request for each case. Each section is shuffled."""
    sections = [requests_about(subject) for subject in utterances.subjects()]
    sections.append({says: ticks_for(question, says) for question, says, _ in spoken_answers()})
    cases = [case for each in sections for case in Random(0).sample([*each.items()], len(each))]
    for number, (key, request) in enumerate(cases, 1):
        yield number, key, request


def write_prompts(file):
    lines, system = [HOW_TO_REPLY], None
    for number, _, request in numbered_requests():
        if request.system != system:
            system = request.system
            lines += ["\n===== SYSTEM PROMPT =====", system, "\n===== USER MESSAGES ====="]
        lines.append(f"{number} {request.user}")
    file.write_text("\n".join(lines) + "\n", "utf-8")


def score(file):
    by_number = dict(line.partition(" ")[::2] for line in file.read_text("utf-8").splitlines())
    replies = {}
    for number, key, request in numbered_requests():
        try:
            request.result(reply := by_number.get(str(number), ""))
            replies[key] = reply
        except ModelError:
            print(f"Reply {number} is missing or broken, so it is scored as a mock would take it.")

    for subject in utterances.subjects():

        def replayed(text, conversation, subject=subject):
            if reply := replies.get(turn(subject, text, conversation)):
                return intents_of(text, conversation).result(reply)
            return understand(text, conversation)

        print(utterances.summary(subject, utterances.score(subject, understand=replayed)))

    tally = Counter()
    for question, says, made in spoken_answers():
        ticked = {}
        with suppress(ModelError):
            ticked = ticks_for(question, says).result(replies.get(says, "")).quotes
        tally.update((n in made, n in ticked) for n in range(1, len(question.points) + 1))
    right = tally[True, True] + tally[False, False]
    print(
        f"key points: right {right / tally.total():.1%} of {tally.total()};"
        f" ticked but not made {tally[False, True]}; made but not ticked {tally[True, False]}"
    )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["prompts", name]:
            write_prompts(Path(name))
        case ["score", name]:
            score(Path(name))
        case _:
            sys.exit(__doc__)
