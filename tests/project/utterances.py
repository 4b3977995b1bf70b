"""Score the interviewer on labelled utterances: python tests/project/utterances.py FILE"""

import sys
from pathlib import Path

from bpekata.course.catalogue import read_toml
from bpekata.oracle.rules import HOUSE, TOPICS
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds

# The labels' names for two facts.
FACTS = {"every-occurrence": "occurrences", "same-spelling": "duplicates"}


def talk(*utterances, rules=HOUSE, seconds_left=600):
    """Return the reply to the last of some utterances."""
    interviewer, replies = Interviewer.opening(rounds()["onsite"], vars(rules)), []
    for utterance in utterances:
        replies.append(interviewer.reply(utterance, replies, seconds_left))
    return replies[-1]


def mark(label):
    """Return "right", "missed" (incomplete, or beside the point) or "false", and the reply."""
    said = talk(*filter(None, [label.get("before"), label["text"]]))
    if said.agrees not in (None, label.get("agrees")):
        return "false", said
    return "right" if is_right(label, said) else "missed", said


def is_right(label, said):
    match label["kind"]:
        case "example":
            return bool(said.example) and said.example.call == label["call"]
        case "walkthrough":
            return any(work["steps"] for work in said.worked)
        case "another-example":
            return any(work["offered"] and not work["steps"] for work in said.worked) and (
                not said.topics
            )
        case "other":
            return not (said.topics or said.example or said.plan)
    wanted = {*label["topics"], FACTS.get(label.get("about"), label.get("about"))} - {None}
    return (
        wanted <= set(said.topics)
        and wanted & set(TOPICS) == set(said.topics) & set(TOPICS)
        and said.agrees == label.get("agrees")
        and (said.plan or label["kind"] != "plan")
        and not said.example
    )


def marks(path):
    return [(label, *mark(label)) for label in read_toml(Path(path))["utterance"]]


if __name__ == "__main__":
    marked = marks(sys.argv[1])
    for label, verdict, said in marked:
        if verdict != "right":
            print(verdict, label, said, sep="\n    ")
    for verdict in ["right", "missed", "false"]:
        print(verdict, sum(each[1] == verdict for each in marked), "of", len(marked))
