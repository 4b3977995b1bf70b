"""`make learn`: fit each subject's classifier to its labelled examples, and write its weights."""

import json
import lzma
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict

import click
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from bpekata.course.mistakes import SUBJECTS
from bpekata.files import write_atomically
from bpekata.interviewer import classifier
from bpekata.interviewer.classifier import SCALE, Classifier
from bpekata.interviewer.features import features

_BALANCE = 0.8
# The subject with the most examples teaches the others how candidates talk.
_TEACHER = "bpe"
_IN_EVERY_SUBJECT = {"size", "libraries", "empty", "tests", "time"}
_FIT = 30  # scikit-learn's C: the higher, the more closely the examples are followed
_SMALLEST_WEIGHT = 0.12  # Smaller ones are left out, which keeps the file quick to load.

Examples = list[tuple[str, str]]


def answers(label: str, topics: set[str], rules: set[str]) -> Iterator[tuple[str, str]]:
    """Yield each question that an example teaches the classifier, with its answer."""
    intents = [each.split() for each in label.split(" + ")]
    asked = {words[1]: words[2:] for words in intents if words[0] in ("asks", "assumes")}
    act, *details = intents[0]
    yield "act", "asks" if act == "assumes" else act
    if asked or act in ("other", "follows", "why", "pauses"):
        yield from ((f"about {topic}", "yes" if topic in asked else "no") for topic in topics)
    for topic, reading in asked.items():
        if reading:
            yield f"reading {topic}", reading[0]
    if len(asked) == 1 and (reading or topic in rules):
        yield "form", "assumes" if reading else "open"
    if act == "plans":
        yield "flaw", "".join(details) or "none"
    if act == "example":
        yield "function", details[0]


def _borrowed(label: str, topics: set[str], rules: set[str]) -> Iterator[tuple[str, str]]:
    """Yield what an example of another subject teaches: the ways of asking, and a few topics."""
    asked = set(label.split()) & _IN_EVERY_SUBJECT & topics
    for question, answer in answers(label, topics, rules):
        if question in ("act", "form") or (asked and question.startswith("about")):
            yield question, answer


def _topics(examples: Examples, *acts: str) -> set[str]:
    intents = (each.split() for _, label in examples for each in label.split(" + "))
    return {words[1] for words in intents if words[0] in acts}


def learn(own: Examples, borrowed: Examples) -> Classifier:
    examples = own + borrowed
    described = [features(text) for text, _ in examples]
    counts = Counter(feature for each in described for feature in each)
    rarity = {f: round(10 * math.log(len(examples) / n) + 10) for f, n in counts.items() if n > 1}
    vectorizer = DictVectorizer()
    rows = [{f: sign * rarity[f] for f, sign in each.items() if f in rarity} for each in described]
    signed = normalize(vectorizer.fit_transform(rows))

    topics, rules = _topics(own, "asks", "assumes"), _topics(examples, "assumes")
    taught: dict[str, dict[int, str]] = defaultdict(dict)
    for row, (_, label) in enumerate(examples):
        for question, answer in (answers if row < len(own) else _borrowed)(label, topics, rules):
            taught[question][row] = answer

    columns, biases = list[tuple[str, str]](), list[float]()
    weights = {feature: [value] for feature, value in sorted(rarity.items())}
    for question, by_row in sorted(taught.items()):
        matrix = (
            signed[list(by_row)] if question.startswith("reading") else abs(signed[list(by_row)])
        )
        for answer, bias, column in _fit(matrix, list(by_row.values())):
            for feature, weight in zip(vectorizer.feature_names_, column, strict=False):
                if abs(weight) >= _SMALLEST_WEIGHT:
                    weights[feature] += [len(columns), round(weight * SCALE)]
            columns.append((question, answer))
            biases.append(round(bias, 3))
    stored = {feature: " ".join(map(str, row)) for feature, row in weights.items()}
    return Classifier(columns, biases, stored, classifier.digest_of(own))


def _fit(matrix: object, labels: list[str]) -> Iterator[tuple[str, float, list[float]]]:
    """Yield each answer with its bias and its weights."""
    if len(set(labels)) <= 2:  # Then the first answer needs none of its own.
        yield min(labels), 0, []
    if len(set(labels)) > 1:
        # A rare answer counts for more, but not so much more that it is often given by mistake.
        weights = {label: (len(labels) / n) ** _BALANCE for label, n in Counter(labels).items()}
        model = LogisticRegression(C=_FIT, class_weight=weights, max_iter=500)
        model.fit(matrix, labels)
        names = model.classes_.tolist()[-len(model.coef_) :]
        yield from zip(names, model.intercept_.tolist(), model.coef_.tolist(), strict=True)


def borrowed_by(examples: Examples) -> Examples:
    own = {text for text, _ in examples}
    return [
        each for each in classifier.labelled_examples(SUBJECTS / _TEACHER) if each[0] not in own
    ]


@click.command()
def main() -> None:
    """Learn every subject's weights again, if its examples have changed."""
    for folder in sorted(file.parent for file in SUBJECTS.glob("*/examples.toml")):
        examples, file = classifier.labelled_examples(folder), folder / classifier.WEIGHTS
        digest = classifier.digest_of(examples)
        if not file.exists() or classifier.load_classifier(folder).examples_digest != digest:
            learned = learn(examples, borrowed_by(examples))
            write_atomically(file, lzma.compress(json.dumps(asdict(learned)).encode()))
            click.echo(f"{folder.name}: learned from {len(examples):,} examples")


if __name__ == "__main__":
    main()
