"""Score the interviewer on the labelled utterances in unseen/: python tests/project/utterances.py

Each is said to three interviewers of different rules, who have given every part. With --list, it
also prints those that went wrong.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from bpekata.course.catalogue import read_toml
from bpekata.interviewer.understanding import understand
from bpekata.oracle.rules import HOUSE
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds

UNSEEN = Path(__file__).with_name("unseen")
SEEDS = [7, 11, 23]


def talk(*utterances, rules=HOUSE, seconds_left=600, interviewer=None, understand=understand):
    """Return the reply to the last of some utterances."""
    interviewer, replies = interviewer or Interviewer.opening(rounds()["onsite"], vars(rules)), []
    for utterance in utterances:
        replies.append(interviewer.reply(utterance, replies, seconds_left, understand))
    return replies[-1]


def marks(label, text, interviewer, understand=understand):
    """Return what is true of the reply to a labelled utterance, by name."""
    intents = [each.split(" ", 2) for each in label.split(" + ")]
    if ["asks", "change"] in intents:
        interviewer = replace(interviewer, change=interviewer.round.changes[1])
    *earlier, last = text.split(" || ")
    said = talk(*earlier, last, interviewer=interviewer, understand=understand)
    wanted = {words[1] for words in intents if words[0] in ("asks", "assumes")}
    if label in ("follows", "why") and earlier:
        wanted = set(talk(*earlier, interviewer=interviewer, understand=understand).topics[:1])
    act, knowledge = intents[0][0], interviewer.round.knowledge
    # An example tells what its result shows, and a question about edge cases asks for some rules.
    may_tell = act in ("example", "walkthrough") or "edge-cases" in wanted
    found = {"leaks": not may_tell and bool(set(said.topics) & set(knowledge.rules) - wanted)}
    is_right = wanted <= set(said.topics) and not found["leaks"]
    assumed = [words[1:] for words in intents if words[0] == "assumes"]
    if len(assumed) == 1:
        [(topic, reading)] = assumed
        holds = interviewer.rules[topic] in knowledge.rules[topic].readings[reading].holds
        found |= {"agrees is set": said.agrees is not None, "against": said.agrees is (not holds)}
        is_right = is_right and not found["against"]
    if act == "example":
        call = label.removeprefix("example ")
        is_right = bool(said.example) and ("(" not in call or said.example.call == call)
    elif act in ("walkthrough", "another"):
        is_right = bool(said.example) and not (act == "another" and said.topics)
    elif act == "plans":
        flaw = knowledge.plans.get("".join(intents[0][1:]))
        is_right = (
            is_right and said.plan and (flaw.means in said.answer if flaw else not said.worked)
        )
    elif act in ("thinks", "reports", "thanks"):
        is_right = said.understood and not (said.topics or said.example)
    elif act == "other":
        is_right = not (said.topics or said.example or said.plan)
    return (
        found
        | {"right": is_right}
        | ({"right, thinking aloud": is_right} if act == "thinks" else {})
    )


def interviewers(subject):
    round = next(each for each in rounds().values() if each.folder.name == subject)
    return [replace(Interviewer.draw(round, seed), revealed=len(round.parts)) for seed in SEEDS]


def score(subject, labelled=None, understand=understand, on_miss=lambda *_: None):
    """Return, for each mark, how often it was true and how often it applied."""
    hits, totals = Counter(), Counter()
    for label, texts in (labelled or read_toml(UNSEEN / f"{subject}.toml")).items():
        for text in texts:
            found = [marks(label, text, each, understand) for each in interviewers(subject)]
            for name, is_true in (item for each in found for item in each.items()):
                hits[name] += is_true
                totals[name] += 1
            if not all(each["right"] for each in found):
                on_miss(label, text)
    return {name: (hits[name], totals[name]) for name in totals}


def subjects():
    return sorted({each.folder.name for each in rounds().values()})


def summary(subject, scores):
    shares = (f"{name} {n / of:.1%} of {of // len(SEEDS)}" for name, (n, of) in scores.items())
    return f"{subject}: {'; '.join(sorted(shares))}"


if __name__ == "__main__":
    for subject in subjects():
        scores = score(subject, on_miss=print if "--list" in sys.argv else lambda *_: None)
        print(summary(subject, scores))
