"""Prints what find_addresses finds in pages that hold no address.

    python bench/false_addresses.py [FOLDER]

Each LANGUAGE*.txt in FOLDER is read in pages of 6,000 characters. The default folder has simulated,
model-written pages of prose, prices, timetables and scores that were made to look like addresses.
"""

import argparse
from pathlib import Path

from sitelore import find_addresses

PAGE = 6000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).with_name("no_addresses"))
    pages = alarms = 0
    for file in sorted(parser.parse_args().folder.glob("*.txt")):
        text = file.read_text("utf-8")
        for page in (text[start : start + PAGE] for start in range(0, len(text), PAGE)):
            pages += 1
            for address in find_addresses(page, file.name[:2]):
                alarms += bool(address.street and address.house)
                print(file.name, address.confidence, repr(page[address.start : address.end]))
    print(f"{pages} pages, {alarms} finds with a street and a house")


if __name__ == "__main__":
    main()
