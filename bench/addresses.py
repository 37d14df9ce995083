"""find_addresses against Pullenti, in kilobytes of UTF-8 per CPU-second.

    python bench/addresses.py FOLDER

FOLDER holds JSON Lines files whose rows have a "text". Every timing is a fresh process that reads
each text once, so caches start cold. Start-up is left aside for both: the clock starts after one
invented address in each script has been read. Pullenti runs only the two analysers that addresses need.
"""

import argparse
import json
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

WARM_UP = ("170100, г. Тверь, ул. Примерная, д. 1, тел. +7 4822 55-01-01", "1 Example St, Reno, NV 89501")
ROUNDS = 3  # for sitelore; one run of Pullenti is long enough to be steady


def sitelore():
    from sitelore import find_addresses

    return find_addresses


def pullenti():
    from pullenti.ner.address.AddressAnalyzer import AddressAnalyzer
    from pullenti.ner.geo.GeoAnalyzer import GeoAnalyzer
    from pullenti.ner.ProcessorService import ProcessorService
    from pullenti.ner.SourceOfAnalysis import SourceOfAnalysis
    from pullenti.Sdk import Sdk

    Sdk.initialize_all()
    processor = ProcessorService.create_empty_processor()
    processor.add_analyzer(GeoAnalyzer())
    processor.add_analyzer(AddressAnalyzer())
    return lambda text: processor.process(SourceOfAnalysis(text))


def speed(load, texts: list[str]) -> float:
    find = load()
    for text in WARM_UP:
        find(text)
    start = time.process_time()
    for text in texts:
        find(text)
    return sum(len(text.encode()) for text in texts) / 1000 / (time.process_time() - start)


def fresh(load, texts: list[str]) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(speed, load, texts).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.glob("*.jsonl"))
    texts = [json.loads(line)["text"] for file in files for line in file.read_text("utf-8").splitlines()]
    if not texts:
        parser.error("the folder has no *.jsonl file")
    ours = sorted(fresh(sitelore, texts) for _ in range(ROUNDS))[ROUNDS // 2]
    peer = fresh(pullenti, texts)
    print(f"{len(texts)} texts: Pullenti {peer:.1f} kB/s, sitelore {ours:.0f} kB/s ({ours / peer:.0f}x)")


if __name__ == "__main__":
    main()
