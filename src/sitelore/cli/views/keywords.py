"""Keywords with their weights, a line each."""

import csv
import sys

import msgspec

from sitelore.export.rows import as_text
from sitelore.model.keywords import Keyword


def print_keywords(keywords: list[Keyword], format: str) -> None:
    if format == "csv":
        rows = [(as_text(keyword.text), keyword.weight) for keyword in keywords]
        csv.writer(sys.stdout, lineterminator="\n").writerows([Keyword.__struct_fields__, *rows])
        return
    for keyword in keywords:
        print(
            msgspec.json.encode(keyword).decode()
            if format == "jsonl"
            else f"{keyword.weight:.3f}  {keyword.text}"
        )
