"""The mistakes in the BPE question. `wrong_code.py` explains the names of the steps."""

from functools import partial

from bpekata.course.mistakes import Mistake
from bpekata.oracle.training import tied
from bpekata.subjects.bpe import wrong_code as wrong

_CHOOSES = r"\b(min|max)\((?!.*\.values\(\)\))|most_common\(|\.sort\("  # but not the top count

IN_TRAINING = [
    Mistake(
        "threshold-strict",
        headline="you leave out a pair whose count equals the threshold",
        rule="A pair qualifies when count >= threshold.",
        hint=(
            "Find where you compare with the threshold. Which way does it go when the two are "
            "equal?"
        ),
        kata=2,
        wrong={"Tokenizer": [wrong.StrictThreshold]},
        planted={"below": "<="},
    ),
    Mistake(
        "threshold-not-checked",
        headline="you accept a threshold below 1",
        rule="A threshold below 1 raises ValueError, even when the text is empty.",
        hint="Check the threshold on the first line of train, before anything can return.",
        kata=4,
        wrong={"Tokenizer": [wrong.AnyThreshold]},
        planted={"lowest": "0"},
    ),
    Mistake(
        "crashes-when-empty",
        headline="your code crashes when there is no pair left",
        rule="Having nothing to merge is not an error: it is how training ends.",
        hint=(
            "min, max and [0] all raise on an empty collection. Check for that first, or give min"
            " a default."
        ),
        kata=2,
        wrong={"Tokenizer": [wrong.CrashesWhenEmpty]},
    ),
    Mistake(
        "drops-last-token",
        headline="you lose the last token",
        rule="Every token that is not merged stays, the last one too.",
        hint=("A loop that stops at len(tokens) - 1 never copies the last token. Go to the end."),
        kata=3,
        wrong={
            "merge": [
                wrong.merge_dropping_unmerged_last,
                wrong.merge_all_but_last,
                wrong.merge_and_drop_last,
            ],
            "Tokenizer": [wrong.DropsLastToken],
        },
    ),
    Mistake(
        "count-non-overlapping",
        telltale=r"\.count\(|findall\(",
        headline="you skip overlapping pairs when you count",
        rule="Every position counts, so a a a holds (a,a) twice.",
        hint=("str.count jumps past each match. Look at tokens i and i + 1 for every i instead."),
        kata=1,
        wrong={
            "count": [
                wrong.count_apart,
                partial(wrong.count_in_text, gap=""),
                partial(wrong.count_in_text, gap=" "),
            ]
        },
        right_under=("overlap", "non-overlapping"),
    ),
    Mistake(
        "tie-joined",
        telltale=_CHOOSES,
        headline="you break ties on the joined string",
        rule=(
            "Compare (left, right), not left + right: joining forgets where the left token ends."
        ),
        hint=("Python compares tuples item by item, so the pair itself is the key that you need."),
        kata=2,
        wrong={"choose": [lambda counts, _: min(tied(counts), key="".join)]},
        right_under=("ties", "smallest-joined"),
        planted={"choice": 'min(counts, key=lambda pair: (-counts[pair], "".join(pair)))'},
    ),
    Mistake(
        "tie-first-seen",
        telltale=_CHOOSES,
        headline="you give a tie to the pair that was seen first",
        rule=("Of pairs with the same count, the smallest (left, right) wins, wherever it occurs."),
        hint=(
            "In a tie, max and most_common return the first item. Put the pair in the key, after "
            "its count."
        ),
        kata=2,
        wrong={"choose": [lambda counts, _: tied(counts)[0]]},
        right_under=("ties", "first-seen"),
        planted={"choice": "max(counts, key=lambda pair: counts[pair])"},
    ),
    Mistake(
        "tie-largest",
        telltale=_CHOOSES,
        headline="you give a tie to the largest pair",
        rule="The highest count wins, but then the smallest (left, right).",
        hint=(
            "max over (count, pair) picks the highest count, but also the largest pair. Negate "
            "the count, and take the min."
        ),
        kata=2,
        wrong={"choose": [lambda counts, _: max(tied(counts))]},
        right_under=("ties", "largest-pair"),
        planted={"choice": "max(counts, key=lambda pair: (counts[pair], pair))"},
    ),
    Mistake(
        "merge-right-to-left",
        headline="you merge from right to left",
        rule="Merging goes from left to right, so a a a becomes aa a.",
        hint=(
            "Walking backwards makes deleting easy, but splits runs differently. Build a new list."
        ),
        kata=3,
        wrong={"merge": [wrong.merge_from_the_right]},
        right_under=("direction", "right-to-left"),
    ),
    Mistake(
        "tie-by-id",
        telltale=_CHOOSES,
        headline="you break ties on ids",
        rule=("Ties compare the tokens as strings: aa comes before b, although its id is higher."),
        hint=(
            "Look up what each id spells before you compare, or train on strings and number them "
            "last."
        ),
        kata=4,
        wrong={"choose by id": [wrong.smallest_ids]},
    ),
    Mistake(
        "tie-before-count",
        headline="you take the smallest pair that reaches the threshold, whatever its count",
        rule="The highest count wins. Order decides only between pairs that share it.",
        hint="Your key needs the count first, and the pair second.",
        kata=2,
        wrong={"choose": [lambda counts, _: min(counts)]},
    ),
    Mistake(
        "merge-first-only",
        headline="you merge only the first occurrence of the pair",
        rule="One merge joins the pair everywhere.",
        hint="Look for a break or a return that ends your scan after its first match.",
        kata=3,
        wrong={"merge": [wrong.merge_first_only]},
    ),
    Mistake(
        "merge-reuses-token",
        headline="you use a token again after merging it",
        rule="A merge uses up both of its tokens, so a a a becomes aa a.",
        hint=(
            "Step on by two after a match. A for loop resets i in each iteration, so use a while "
            "loop."
        ),
        kata=3,
        wrong={"merge": [wrong.merge_keeping_right, wrong.merge_overlapping]},
    ),
    Mistake(
        "merge-crosses-tokens",
        headline="you match part of a token",
        rule="Only whole tokens match: xa b does not hold (a,b).",
        hint=(
            "str.replace cannot see where a token begins. Keep the tokens in a list, and compare "
            "them."
        ),
        kata=3,
        wrong={"merge": [wrong.merge_by_replace]},
    ),
    Mistake(
        "merge-collapses-run",
        headline="you merge a whole run into one token",
        rule="A merge joins exactly two tokens, so a a a a a becomes aa aa a.",
        hint="Once two tokens are joined, start afresh with the next one.",
        kata=3,
        wrong={"merge": [wrong.merge_whole_runs]},
    ),
    Mistake(
        "retrain-keeps-state",
        headline="a second train keeps something from the first",
        rule="Training again replaces all that the tokenizer knew: merges, ids and caches.",
        hint="Whatever `__init__` sets up, `train` must set up afresh.",
        kata=7,
        wrong={"Tokenizer": [wrong.KeepsMerges]},
        planted={"reset": ""},
    ),
    Mistake(
        "instances-share-state",
        headline="your tokenizers share their state",
        rule="Training one tokenizer must not change another.",
        hint=("A list or dict made in the class body, or as a default argument, exists only once."),
        kata=7,
        wrong={"Tokenizer": [wrong.SharesState]},
    ),
]
IN_ENCODING = [
    Mistake(
        "encode-longest-match",
        headline="you encode by taking the longest token at each place",
        rule=(
            "Encoding replays the merges in the order learned, which does not always give the "
            "longest."
        ),
        hint=(
            "The vocab is only for the last step. Start from characters, and apply each merge in "
            "turn."
        ),
        kata=5,
        wrong={"encoder": [wrong.longest_match]},
    ),
    Mistake(
        "encode-leftmost-first",
        headline="you merge the leftmost learned pair first",
        rule="The merge that was learned first goes first, wherever in the text it is.",
        hint="Turn your loops inside out: merges on the outside, positions on the inside.",
        kata=5,
        wrong={"encoder": [wrong.picking(lambda present, _: present[0]), wrong.sweep]},
    ),
    Mistake(
        "encode-latest-first",
        headline="you apply the newest merge first",
        rule="Merges apply in the order learned, as they did in training.",
        hint="A lower rank means a higher priority. Look for a max or a reversed.",
        kata=5,
        wrong={
            "encoder": [
                wrong.replay_backwards,
                wrong.picking(lambda present, merges: max(present, key=merges.index)),
            ]
        },
        planted={"merges": "reversed(self.merges)"},
    ),
    Mistake(
        "encode-most-frequent",
        headline="you count pairs again while encoding",
        rule="Counts matter only in training. Encoding follows the order learned.",
        hint="You need no counts here: go through the list of merges from its start.",
        kata=5,
        wrong={"encoder": [wrong.picking(pick) for pick in wrong.MOST_FREQUENT_PICKS]},
    ),
    Mistake(
        "encode-never-merges",
        headline="you encode without applying the merges",
        rule="Encoding applies every merge before it looks up the ids.",
        hint=("If you do call your merge function, check that you keep the list that it returns."),
        kata=5,
        wrong={"encoder": [lambda merge, text, merges: list(text)]},
    ),
    Mistake(
        "ids-first-seen",
        headline="you number the characters as they appear",
        rule="Characters are numbered from 0 in sorted order.",
        hint="Collect the distinct characters first, sort them, and only then number them.",
        kata=5,
        right_under=("ids", "first-seen-chars"),
        planted={"characters": "list(Counter(text))"},
    ),
    Mistake(
        "unseen-dropped",
        headline="you drop a character that was not in the training text",
        rule="An unseen character raises ValueError. Dropping it would lose text silently.",
        hint="Look for an `if … in vocab` that has no else.",
        kata=5,
        wrong={"Tokenizer": [wrong.DropsUnseen]},
        right_under=("unknown", "skip"),
    ),
    Mistake(
        "unknown-id-dropped",
        headline="you skip an id that no token has",
        rule="An unknown id raises ValueError. Skipping it would lose text silently.",
        hint="Look for a .get with a default, or an `if` that has no else.",
        kata=6,
        wrong={"Tokenizer": [wrong.DropsUnknownIds]},
        right_under=("unknown", "skip"),
    ),
    Mistake(
        "negative-id-wraps",
        headline="you read a negative id from the end of a list",
        rule="No token has a negative id, so it raises ValueError.",
        hint="tokens[-1] is the last token, not an error. Check 0 <= id too, or use a dict.",
        kata=6,
        wrong={"Tokenizer": [wrong.WrapsNegativeIds]},
    ),
    Mistake(
        "leaks-lookup-error",
        headline="you raise KeyError or IndexError instead of ValueError",
        rule="An unseen character or an unknown id raises ValueError.",
        hint=(
            "Test before you look up, or catch the error and raise a ValueError that names the "
            "culprit."
        ),
        kata=6,
        wrong={"Tokenizer": [wrong.LeaksKeyError]},
        planted={"check_ids": ""},
    ),
    Mistake(
        "mutates-input",
        headline="you change the caller's argument",
        rule="The caller still needs it: no function changes its arguments.",
        hint=(
            "Build a new list or dict. pop, del, sort and assigning to an item all edit the "
            "original."
        ),
        kata=3,
        wrong={"Tokenizer": [wrong.EmptiesItsArgument]},
    ),
]
# No test of a whole tokenizer can catch this: no two pairs in its text ever spell the same token.
_IN_MERGE_PAIR = [
    Mistake(
        "merge-by-joined",
        headline="you match a pair by what it spells",
        rule="Both sides must match: a bc spells abc, but it is not (ab,c).",
        hint="Compare (left, right) with the pair, not left + right with the joined pair.",
        kata=3,
        wrong={"merge": [wrong.merge_by_joined]},
    ),
]
MISTAKES = [*IN_TRAINING, *IN_ENCODING, *_IN_MERGE_PAIR]
