"""Measures how well search forgives typing mistakes, on labelled sites.

    sitelore scan FOLDER/*.warc.gz --db sites.db
    python bench/typos.py sites.db FOLDER/*.labels.jsonl [--queries 200] [--seed 1] [--misses]

The queries are the labels' subjects that find something. The mistakes are simulated, one a query, at any
letter of any word of four letters or more: a letter is dropped, doubled, added, replaced or swapped with the
next. A fifth of the Russian queries are typed on the English layout instead.
"""

import argparse
import json
import random
import re
from collections import Counter
from pathlib import Path

from sitelore.language.spelling import script_of
from sitelore.search import Index
from sitelore.store import Store

_KEYS = {"Cyrillic": "ёйцукенгшщзхъфывапролджэячсмитьбю", "Latin": "`qwertyuiop[]asdfghjkl;'zxcvbnm,."}
LONG_WORD = re.compile(r"[^\W\d_]{4,}")


def mistype(query: str, rng: random.Random) -> tuple[str, str]:
    """The kind of mistake, and the query with it."""
    if re.fullmatch("[ёа-я ]+", query.lower()) and rng.random() < 0.2:
        return "layout", query.lower().translate(str.maketrans(_KEYS["Cyrillic"], _KEYS["Latin"]))
    word = rng.choice(list(LONG_WORD.finditer(query)))
    at = rng.randrange(word.start(), word.end() - 1)
    head, own, tail = query[:at], query[at], query[at + 1 :]
    other = rng.choice([key for key in _KEYS.get(script_of(own), _KEYS["Latin"]) if key.isalpha()])
    slips = {
        "dropped": head + tail,
        "doubled": head + own + own + tail,
        "added": head + own + other + tail,
        "replaced": head + other + tail,
        "swapped": head + tail[0] + own + tail[1:],
    }
    return rng.choice([(kind, typed) for kind, typed in slips.items() if typed.lower() != query.lower()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("db", type=Path)
    parser.add_argument("labels", type=Path, nargs="+")
    parser.add_argument("--queries", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    labels = [json.loads(line) for path in args.labels for line in path.read_text("utf-8").splitlines()]
    subjects = sorted({subject for label in labels for subject in label.get("subjects", ())})
    rng, asked, same = random.Random(args.seed), Counter[str](), Counter[str]()
    with Store(args.db, create=False) as store, Index(store) as index:
        right = {subject: index.search(subject, limit=1) for subject in subjects}
        changed = {subject: results.corrected for subject, results in right.items() if results.corrected}
        print(f"rightly typed and changed: {len(changed)} of {len(subjects)}", changed if args.misses else "")
        usable = [subject for subject in subjects if right[subject].hits and LONG_WORD.search(subject)]
        for subject in rng.sample(usable, args.queries):
            kind, typed = mistype(subject, rng)
            results = index.search(typed, limit=1)
            is_same = [hit.url for hit in results.hits] == [hit.url for hit in right[subject].hits]
            asked[kind] += 1
            same[kind] += is_same
            if args.misses and not is_same:
                print(f"  {subject!r} typed as {typed!r} was read as {results.corrected!r}")
    print(f"the same first hit: {same.total()} of {asked.total()}, {same.total() / asked.total():.1%}")
    print(", ".join(f"{kind} {same[kind]}/{asked[kind]}" for kind in sorted(asked)))


if __name__ == "__main__":
    main()
