"""Extracts the keywords of the same texts with sitelore and with YAKE, and compares CPU time.

    python bench/keywords.py FILE.jsonl.gz... [--language ru] [--texts 300]

Each line of a file is {"title", "text"}. Both start with cold caches, and take turns
so that a busy machine slows them alike. It needs `yake`.
"""

import argparse
import gzip
import json
import time
from itertools import islice
from pathlib import Path

import yake

from sitelore import extract_keywords

BATCH = 50


def read(paths: list[Path], limit: int | None) -> list[dict[str, str]]:
    texts = []
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            texts += map(json.loads, islice(lines, limit))
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--language", default="ru", help="for YAKE; sitelore detects it")
    parser.add_argument("--texts", type=int, help="from each file; all by default")
    args = parser.parse_args()
    texts, peer = read(args.files, args.texts), yake.KeywordExtractor(lan=args.language, top=10)
    tools = {
        "sitelore": lambda text: extract_keywords(text["text"], text["title"]),
        "YAKE": lambda text: peer.extract_keywords(f"{text['title']}\n{text['text']}"),
    }
    seconds = dict.fromkeys(tools, 0.0)
    for first in range(0, len(texts), BATCH):
        for name, extract in tools.items():
            start = time.process_time()
            for text in texts[first : first + BATCH]:
                extract(text)
            seconds[name] += time.process_time() - start
    for name, spent in seconds.items():
        print(f"{name:9} {1000 * spent / len(texts):6.2f} ms a text")
    print(f"speed: {seconds['YAKE'] / seconds['sitelore']:.1f}x YAKE on {len(texts)} texts")


if __name__ == "__main__":
    main()
