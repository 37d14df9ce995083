"""Chooses a site's division among the rivals."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import asdict

from sitelore.industry.evidence import Evidence, Rival
from sitelore.industry.nace import section_of, title
from sitelore.industry.trades import NO_DIVISION
from sitelore.location import Site
from sitelore.model.industry import Division, Industry
from sitelore.model.profile import Profile
from sitelore.scoring import Scorer, chances, read_scorers

WEIGHTS, TABLE = Path(__file__).with_name("weights.toml"), "industry"
_LEAST_CONFIDENCE = 0.2
_LEAST_FOR_RUNNER_UP = 0.02
_MOST_CONFIDENCE = 0.99
_SHOWN_WORDS = 6


def classify(profile: Profile, site: Site) -> Industry | None:
    """None for a personal site, and for one whose words speak clearly for no division."""
    return decide(Evidence.of_site(profile, site), fitted_scorer())


def fitted_scorer() -> Scorer:
    return read_scorers(WEIGHTS)[TABLE]


def decide(evidence: Evidence, scorer: Scorer) -> Industry | None:
    weighed = weigh(evidence, scorer)
    firms = [(rival, chance) for rival, chance in weighed if rival.division != NO_DIVISION]
    is_personal = 2 * sum(chance for _, chance in firms) <= sum(chance for _, chance in weighed)
    if is_personal or firms[0][1] < _LEAST_CONFIDENCE:
        return None
    (best, chance), *others = firms
    seconds = (_division(*each) for each in others if each[1] >= _LEAST_FOR_RUNNER_UP)
    return Industry(
        **asdict(_division(best, chance)),
        runner_up=next(seconds, None),
        trade=best.trade or None,
        words=evidence.words_for(best)[:_SHOWN_WORDS],
    )


def weigh(evidence: Evidence, scorer: Scorer) -> list[tuple[Rival, float]]:
    """Each division's best rival, with the chance of all its rivals together; the likeliest first."""
    rivals = evidence.rivals()
    odds = chances([scorer.score(rival.features) for rival in rivals])
    totals: dict[str, float] = defaultdict(float)
    best: dict[str, Rival] = {}
    for chance, rival in sorted(zip(odds, rivals, strict=True), key=lambda pair: -pair[0]):
        totals[rival.division] += chance
        best.setdefault(rival.division, rival)
    return sorted(((best[division], total) for division, total in totals.items()), key=lambda pair: -pair[1])


def _division(rival: Rival, chance: float) -> Division:
    code, confidence = rival.division, min(round(chance, 2), _MOST_CONFIDENCE)
    return Division(code=code, section=section_of(code), title=title(code), confidence=confidence)
