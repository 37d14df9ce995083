"""What speaks for each trade, as features of the rivals: a trade in one of the ways in which it is plied."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from math import log1p
from typing import NamedTuple

from sitelore.industry.trades import general_trades, trades, trades_by_schema_type
from sitelore.keywords.trade_words import PERSONAL, Tier, Words, vocabulary
from sitelore.location import Site
from sitelore.model.profile import Profile
from sitelore.scoring import Features

# Where a site's words come from, and what each place counts for in a trade's total.
SOURCES = {"name": 2, "title": 3, "description": 2, "headings": 1.5, "opening": 1, "menu": 0.7, "pages": 0.7}
_STRENGTHS = {Tier.NAMES: 1.0, Tier.GOES_WITH: 0.4, Tier.SOURCED: 0.15}
_FINALISTS = 6
_LINKS, _TITLES, _TERM_PAGES, _OPENINGS, _TAG = 40, 8, 4, 2, 300


class Rival(NamedTuple):
    division: str
    trade: str  # "" for a division that only a printed code speaks for
    way: str
    features: Features


class Evidence:
    def __init__(self, words: dict[str, Words]) -> None:
        """`words` are those of each source."""
        self._words = words
        self.codes: dict[str, str] = {}  # as printed, by division, the main one first
        self.markup: dict[str, str] = {}  # schema.org types, by trade
        self.has_address = self.is_reachable = True
        self._by_source: dict[str, dict[str, float]] = defaultdict(dict)
        self._totals: dict[str, float] = defaultdict(float)
        self._distinct: dict[str, set[object]] = defaultdict(set)
        for source, entries in words.items():
            for entry in entries:
                for label, tier in entry.tiers.items():
                    own, strength = self._by_source[label], _STRENGTHS[tier]
                    own[source] = own.get(source, 0) + strength
                    self._totals[label] += strength * SOURCES[source]
                    self._distinct[label].add(entry)

    @classmethod
    def of_site(cls, profile: Profile, site: Site) -> "Evidence":
        known = vocabulary(site.language)
        words = {source: known.find("\n".join(lines)) for source, lines in _texts(profile, site).items()}
        words["name"] = known.find_run_together(site.name.partition(".")[0]) | words["name"]
        evidence, by_type = cls(words), trades_by_schema_type()
        for page, _ in site.pages:
            for division, printed in page.trade.codes:
                evidence.codes.setdefault(division, printed)
            for entity in page.declared.entities:
                if entity.is_owner and entity.type in by_type:
                    evidence.markup[by_type[entity.type]] = f"schema.org/{entity.type}"
        evidence.has_address = bool(profile.addresses)
        evidence.is_reachable = bool(profile.addresses or profile.organisation.phones)
        return evidence

    def rivals(self) -> list[Rival]:
        totals, known = self._totals, trades()
        finalists = nlargest(_FINALISTS, filter(known.__contains__, self._distinct), key=totals.__getitem__)
        general = (trade for way, trade in general_trades().items() if way in self._distinct)
        names = dict.fromkeys((*finalists, *self.markup, *general, PERSONAL))
        found = [rival for name in names for rival in self._ways_of(name)]
        covered = {rival.division for rival in found}
        return found + [
            Rival(code, "", "", self._printed(code)) for code in self.codes if code not in covered
        ]

    def words_for(self, rival: Rival) -> list[str]:
        """What speaks for a rival, the weightiest first."""
        weights: dict[object, float] = defaultdict(float)
        shown: dict[object, str] = {}
        for source, entries in self._words.items():
            for entry, words in entries.items():
                label = rival.trade if rival.trade in entry.tiers else rival.way
                if label in entry.tiers:
                    weights[entry] += _STRENGTHS[entry.tiers[label]] * SOURCES[source]
                    shown[entry] = shown.get(entry) or " ".join(words)
        ranked = map(shown.__getitem__, sorted(weights, key=weights.__getitem__, reverse=True))
        declared = (self.codes.get(rival.division), self.markup.get(rival.trade))
        return list(dict.fromkeys(filter(None, (*declared, *ranked))))

    def _ways_of(self, name: str) -> Iterator[Rival]:
        trade, total = trades()[name], log1p(self._totals[name])
        is_online = "online" in trade.natures
        own = {source: log1p(strength) for source, strength in self._by_source[name].items()} | {
            "total": total,
            "variety": log1p(len(self._distinct.get(name, ()))),
            "markup": name in self.markup,
            "about": "about" in trade.natures and total,
            "unreachable": not self.is_reachable and not is_online,
            "online_with_address": is_online and self.has_address,
            "personal": name == PERSONAL,
            "personal_but_reachable": name == PERSONAL and self.is_reachable,
        }
        for rank, (way, division) in enumerate(trade.divisions.items()):
            features = own | self._printed(division) if division in self.codes else own
            if way:
                on_top = sum(
                    self._by_source[way].get(source, 0) for source in ("name", "title", "description")
                )
                features = features | {
                    "has_ways": True,
                    "unusual_way": rank > 0,
                    "way_alone": not total and log1p(self._totals[way]),
                    "way_on_top": log1p(on_top),
                    way: log1p(self._totals[way]),
                }
            yield Rival(division, name, way, features)

    def _printed(self, division: str) -> dict[str, float]:
        return {"main_code" if division == next(iter(self.codes)) else "other_code": True}


def _texts(profile: Profile, site: Site) -> dict[str, list[str]]:
    """The lines of each source. Pages that were stored without an opening still have all the rest."""
    home, declared, owner = site.home, site.home.declared, profile.organisation
    pages = [page for page, _ in site.pages]
    terms = [phrase for page in pages[:_TERM_PAGES] for phrase, _ in page.terms.phrases]
    return {
        "name": [owner.name or "", owner.legal_name or "", declared.site_name[:_TAG]],
        "title": [declared.title[:_TAG]],
        "description": [declared.description[:_TAG], ", ".join(declared.keywords)[:_TAG]],
        "headings": [home.trade.headings],
        "opening": [page.trade.opening for page in pages if page.trade.opening][:_OPENINGS],
        "menu": [link.text for link in home.links[:_LINKS]],
        "pages": [page.declared.title[:_TAG] for page in pages[1:_TITLES]] + terms,
    }
