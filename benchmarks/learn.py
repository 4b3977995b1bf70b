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

_FIT = 30  # scikit-learn's C: the higher, the more closely the examples are followed
_SMALLEST_WEIGHT = 0.12  # Smaller ones are left out, which keeps the file quick to load.


def answers(label: str, topics: set[str]) -> Iterator[tuple[str, str]]:
    """Yield each question that an example teaches the classifier, with its answer."""
    intents = [each.split() for each in label.split(" + ")]
    asked = {words[1]: words[2:] for words in intents if words[0] in ("asks", "assumes")}
    act, *details = intents[0]
    yield "act", "asks" if act == "assumes" else act
    if asked or act in ("other", "follows", "why", "pauses"):
        yield from ((f"about {topic}", "yes" if topic in asked else "no") for topic in topics)
    for topic, reading in asked.items():
        yield f"reading {topic}", "".join(reading) or "open"
    if act == "plans":
        yield "flaw", "".join(details) or "none"
    if act == "example":
        yield "function", details[0]


def learn(examples: list[tuple[str, str]]) -> Classifier:
    described = [features(text) for text, _ in examples]
    counts = Counter(feature for each in described for feature in each)
    rarity = {f: round(10 * math.log(len(examples) / n) + 10) for f, n in counts.items() if n > 1}
    vectorizer = DictVectorizer()
    rows = [{f: rarity[f] for f in each if f in rarity} for each in described]
    matrix = normalize(vectorizer.fit_transform(rows))

    intents = (each.split() for _, label in examples for each in label.split(" + "))
    topics = {words[1] for words in intents if words[0] in ("asks", "assumes")}
    taught: dict[str, dict[int, str]] = defaultdict(dict)
    for row, (_, label) in enumerate(examples):
        for question, answer in answers(label, topics):
            taught[question][row] = answer

    columns, biases = list[tuple[str, str]](), list[float]()
    weights = {feature: [value] for feature, value in sorted(rarity.items())}
    for question, by_row in sorted(taught.items()):
        for answer, bias, column in _fit(matrix[list(by_row)], list(by_row.values())):
            for feature, weight in zip(vectorizer.feature_names_, column, strict=False):
                if abs(weight) >= _SMALLEST_WEIGHT:
                    weights[feature] += [len(columns), round(weight * SCALE)]
            columns.append((question, answer))
            biases.append(round(bias, 3))
    stored = {feature: " ".join(map(str, row)) for feature, row in weights.items()}
    return Classifier(columns, biases, stored, classifier.digest_of(examples))


def _fit(matrix: object, labels: list[str]) -> Iterator[tuple[str, float, list[float]]]:
    """Yield each answer with its bias and its weights."""
    if len(set(labels)) <= 2:  # Then the first answer needs none of its own.
        yield min(labels), 0, []
    if len(set(labels)) > 1:
        model = LogisticRegression(C=_FIT, class_weight="balanced", max_iter=500)
        model.fit(matrix, labels)
        names = model.classes_.tolist()[-len(model.coef_) :]
        yield from zip(names, model.intercept_.tolist(), model.coef_.tolist(), strict=True)


@click.command()
def main() -> None:
    """Learn every subject's weights again, if its examples have changed."""
    for folder in sorted(file.parent for file in SUBJECTS.glob("*/examples.toml")):
        examples, file = classifier.labelled_examples(folder), folder / classifier.WEIGHTS
        digest = classifier.digest_of(examples)
        if not file.exists() or classifier.load_classifier(folder).examples_digest != digest:
            write_atomically(file, lzma.compress(json.dumps(asdict(learn(examples))).encode()))
            click.echo(f"{folder.name}: learned from {len(examples):,} examples")


if __name__ == "__main__":
    main()
