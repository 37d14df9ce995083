"""How often the owner's name and main phone are right, cross-validated by site.

    python bench/owners.py FOLDER [--misses] [--write]

FOLDER holds NAME.warc.gz and NAME.labels.jsonl: one site a line, with the lists "name", "phones" and
"ids". Each site is answered with weights that were fitted without it. --write then fits on all sites
and saves the weights.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tools"))

from fitting import Case, cross_validate, fit, read_archive, read_priors, write_weights

from sitelore.location import Site, locate
from sitelore.owner import describe_owner, name_key
from sitelore.owner.names import WEIGHTS, choose, legal_candidates, name_candidates
from sitelore.owner.phones import Phones, rank
from sitelore.pipeline.merging import choose as choose_pages
from sitelore.pipeline.merging import newest

PULL = 4.0  # how firmly the weights are held to their priors


def labelled_sites(folder: Path) -> Iterator[tuple[Site, dict]]:
    done = set()  # a site that is in two archives counts once
    for archive in sorted(folder.glob("*.warc.gz")):
        pages, labels = read_archive(archive, location_only=True)
        for name, facts in pages.items():
            if name not in done and "name" in labels.get(name, ()):
                done.add(name)
                yield Site(name, newest(choose_pages(facts))), labels[name]


def digits(number: str) -> str:
    return re.sub(r"\D", "", number)


def measure(sites: list[tuple[Site, dict]], *, misses: bool, write: bool) -> None:
    cases, rivals, truth = defaultdict(list), {}, {}
    counts: Counter[str] = Counter()
    for site, label in sites:
        profile = describe_owner(locate(site), site)
        keys = {name_key(name) for name in label["name"]}
        truth[site.name] = label
        names = {
            "name": name_candidates(site),
            "legal_name": legal_candidates(site, profile.organisation.name),
        }
        for field, found in names.items():
            rivals[field, site.name] = found
            right = [name_key(each.name) in keys for each in found]
            cases[field].append(Case(site.name, [each.features for each in found], right))
        phones = rivals["phone", site.name] = Phones(site, profile).candidates()
        if label["phones"]:
            right = [phone in label["phones"] for phone in phones]
            # The scorer only orders phones, so a site teaches nothing unless one of them is right.
            cases["phone"].append(Case(site.name, list(phones.values()), right, float(any(right))))
        printed = set(map(digits, label.get("ids", [])))
        counts["printed"] += len(printed)
        counts["found"] += len(printed & {digits(each.value) for each in profile.organisation.identifiers})

    priors = read_priors(WEIGHTS)
    for field, each_site in cases.items():
        for case, scorer in cross_validate(each_site, priors[field], PULL):
            found, label = rivals[field, case.site], truth[case.site]
            if field == "phone":
                answer, known = next(iter(rank(found, scorer)), None), label["phones"]
                is_right = answer in known
            else:
                best, known = choose(found, scorer), label["name"]
                answer = best and best.name
                is_right = bool(answer) and name_key(answer) in map(name_key, known)
            counts.update({f"{field} known": bool(known), f"{field} given": bool(answer), field: is_right})
            if misses and not is_right and (answer or (known and field != "legal_name")):
                print(case.site, field, known, answer)

    for figure, part, whole in (
        ("name precision", "name", "name given"),
        ("name recall", "name", "name known"),
        ("legal name precision", "legal_name", "legal_name given"),
        ("main phone", "phone", "phone known"),
        ("company numbers", "found", "printed"),
    ):
        print(f"{figure:22}{counts[part] / max(counts[whole], 1):7.1%}  {counts[part]} of {counts[whole]}")
    if write:
        write_weights(WEIGHTS, {field: fit(each, priors[field], PULL) for field, each in cases.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each wrong or missing answer")
    parser.add_argument("--write", action="store_true", help="save the weights fitted on all sites")
    args = parser.parse_args()
    measure(list(labelled_sites(args.folder)), misses=args.misses, write=args.write)
