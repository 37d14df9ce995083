"""Fits the weights of a site's industry and of its keywords, on labelled sites.

    python -m tools.fit_industry FOLDER

FOLDER holds NAME.warc.gz and NAME.labels.jsonl. A label is a line with a "site", the divisions that fit it
as "nace" (none for a personal site), and phrases for what it offers as "subjects". bench/industry.py
measures the fit on sites that it has not seen.
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sitelore import Profile, judge, merge
from sitelore.industry import verdict
from sitelore.industry.evidence import Evidence
from sitelore.industry.trades import NO_DIVISION
from sitelore.keywords import site as keywords
from sitelore.keywords.subjects import ROOT, Subjects
from sitelore.language.spelling import fold
from sitelore.location import Site
from sitelore.model.facts import PageFacts
from sitelore.pipeline.judging import as_judged, without_small_print
from sitelore.scoring import Scorer
from tools.fitting import Case, fit, read_archive, read_priors, write_weights

PULL = 4.0  # a weight is expected within about 0.5 of its prior


class Labelled(NamedTuple):
    name: str  # as its label has it
    profile: Profile
    pages: list[PageFacts]
    evidence: Evidence
    divisions: list[str]
    subject_roots: set[str]

    def subjects(self) -> Subjects:
        return Subjects(self.pages, self.profile, keywords.SHORTLIST)

    def is_on_subject(self, phrase: str) -> bool:
        """Whether most of its words are in the labelled subjects."""
        own = _roots(phrase)
        return 2 * sum(root in self.subject_roots for root in own) > len(own)


def _roots(phrase: str) -> list[str]:
    return [word[:ROOT] for word in re.findall(r"\d{3,}|[^\W\d_]{3,}", fold(phrase).casefold())]


def read_labelled(folder: Path) -> list[Labelled]:
    """A site that is in two archives counts once."""
    found: dict[str, Labelled] = {}
    for archive in sorted(folder.glob("*.warc.gz"), key=lambda path: path.stat().st_size):
        facts, labels = read_archive(archive, location_only=False)
        for name, own in facts.items():
            if name in found or "nace" not in labels.get(name, ()):
                continue
            merged, label = merge(*own), labels[name]
            profile, pages = judge(merged), as_judged(merged.pages)
            roots = {root for phrase in label.get("subjects", ()) for root in _roots(phrase)}
            site = Site(name, pages)
            found[name] = Labelled(
                label["site"],
                profile,
                without_small_print(pages, site),
                Evidence.of_site(profile, site),
                label["nace"],
                roots,
            )
    return list(found.values())


def fit_industry(sites: Sequence[Labelled]) -> Scorer:
    cases = []
    for site in sites:
        rivals, right = site.evidence.rivals(), site.divisions or [NO_DIVISION]
        cases.append(Case(site.name, [r.features for r in rivals], [r.division in right for r in rivals]))
    return fit(cases, read_priors(verdict.WEIGHTS)[verdict.TABLE], PULL)


def fit_keywords(sites: Sequence[Labelled]) -> dict[str, Scorer]:
    """Words first, since their scores are features of the phrases."""
    priors = read_priors(keywords.WEIGHTS)
    measured = [(site, site.subjects()) for site in sites if site.subject_roots]
    word = fit([case for each in measured for case in _word_cases(*each)], priors["word"], PULL)
    phrase = fit([case for each in measured for case in _phrase_cases(*each, word)], priors["phrase"], PULL)
    return {"word": word, "phrase": phrase}


def _word_cases(site: Labelled, subjects: Subjects) -> Iterator[Case]:
    terms = subjects.terms.items()
    written = {
        stem: token for key, term in terms for stem, token in zip(key, term.mention[0].split(), strict=True)
    }
    for stem, token in written.items():
        yield Case(site.name, [subjects.words[stem]], [site.is_on_subject(token)])


def _phrase_cases(site: Labelled, subjects: Subjects, word: Scorer) -> Iterator[Case]:
    scores = keywords.word_scores(subjects, word)
    for key in subjects.terms:
        yield Case(site.name, [subjects.features(key, scores)], [site.is_on_subject(subjects.form(key))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    sites = read_labelled(parser.parse_args().folder)
    industry = fit_industry(sites)
    for site in sites:
        site.profile.industry = verdict.decide(site.evidence, industry)
    write_weights(verdict.WEIGHTS, {verdict.TABLE: industry})
    write_weights(keywords.WEIGHTS, fit_keywords(sites))


if __name__ == "__main__":
    main()
