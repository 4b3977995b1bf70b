"""A call to work by hand. It is made from a seed, and depends on no rule that is left open."""

from functools import partial
from random import Random

from bpekata.interviewer.marking import LIST_IDS, read_ids
from bpekata.interviewer.questions import Exercise
from bpekata.subjects.bytes.working import BytesWork
from bpekata.subjects.script import rounds


def _ids(random: Random) -> Exercise:
    # The first pair occurs three times and the second twice, and no other does as well.
    a, b, c, d, e = random.sample("abcde", 5)
    corpus = "".join([a, b, c, d, a, b, c, e, a, b])
    text = "".join(random.sample([a + b + c, a + b, "é", d], 4))
    work, rules = BytesWork("encode", corpus, 258, text, steps=True), rounds()["bytes"].all_rules[0]
    learned = BytesWork("train", corpus, 258).told(rules)
    return Exercise(
        f"Without running it: after `{work.training}`, what does `{work.call}` give?"
        " `a` is the byte 97, and `é` is 195 and 169.",
        " ".join([learned, *work.told(rules).splitlines()]),
        LIST_IDS,
        partial(read_ids, work.result(rules)),
    )


KINDS = {"byte-ids": _ids}
