"""How often the industry and the keywords are right on sites that their weights were not fitted on.

    python -m bench.industry FOLDER [--misses]

FOLDER holds labelled sites, as for tools/fit_industry.py. They are split into five folds by name, and each
is judged with weights that were fitted on the other four. The figures are percentages:

    precision   of the sites that got a division, those whose division is a labelled one
    recall      of the sites that have a division, those that got it
    section     the same for sections
    sure        precision at a confidence of 0.8 or more
    subjects    of each site's top five keywords, those most of whose words are in its labelled subjects

A third of the sites is set aside: --misses never shows them, so that the word lists and the rules cannot
be tuned to them. Their row is judged with weights that were fitted on the rest.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from sitelore.industry import section_of
from sitelore.industry.verdict import decide
from sitelore.keywords.site import rank_subjects
from tools.fit_industry import Labelled, fit_industry, fit_keywords, read_labelled
from tools.fitting import folds

TOP, SURE = 5, 0.8
FIGURES = {
    "precision": ("right", "answered"),
    "recall": ("right", "known"),
    "section": ("right section", "known"),
    "sure": ("sure and right", "sure"),
    "subjects": ("on subject", "keywords"),
}


def is_set_aside(site: Labelled) -> bool:
    return zlib.crc32(f"aside{site.name}".encode()) % 3 == 0


def judged(sites: Sequence[Labelled], unseen: set[str]) -> Iterator[tuple[Labelled, list[str]]]:
    """Each unseen site with its industry set and with its top keywords, by weights fitted on the others."""
    seen = [site for site in sites if site.name not in unseen]
    industry = fit_industry(seen)
    for site in sites:
        site.profile.industry = decide(site.evidence, industry)
    keywords = fit_keywords(seen)
    for site in sites:
        if site.name in unseen:
            yield site, [each.text for each in rank_subjects(site.subjects(), keywords, 20)[:TOP]]


def count(site: Labelled, top: list[str], *, misses: bool = False) -> Counter[str]:
    industry, counts = site.profile.industry, Counter(sites=1, known=int(bool(site.divisions)))
    is_right = bool(industry) and industry.code in site.divisions
    if industry:
        is_sure = industry.confidence >= SURE
        counts.update(
            {"answered": 1, "right": is_right, "sure": is_sure, "sure and right": is_sure and is_right}
        )
        counts["right section"] += industry.section in map(section_of, site.divisions)
    off = [keyword for keyword in top if not site.is_on_subject(keyword)] if site.subject_roots else []
    if site.subject_roots:
        counts.update({"keywords": TOP, "on subject": len(top) - len(off)})
    if misses and not is_set_aside(site):
        if not is_right and (industry or site.divisions):
            print(
                site.name,
                site.divisions,
                industry and (industry.code, industry.trade, industry.words),
            )
        if off:
            print(site.name, "off subject:", "; ".join(off))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="print the wrong answers")
    args = parser.parse_args()
    sites = read_labelled(args.folder)
    rows = {"all": Counter[str](), "set aside": Counter[str]()}
    for fold in folds([site.name for site in sites]):
        for each in judged(sites, fold):
            rows["all"] += count(*each, misses=args.misses)
    for each in judged(sites, {site.name for site in sites if is_set_aside(site)}):
        rows["set aside"] += count(*each)
    print(f"{'':10}{'sites':>6}", *(f"{name:>10}" for name in FIGURES))
    for name, counts in rows.items():
        shares = (100 * counts[part] / max(counts[whole], 1) for part, whole in FIGURES.values())
        print(f"{name:10}{counts['sites']:6}", *(f"{share:10.1f}" for share in shares))


if __name__ == "__main__":
    main()
