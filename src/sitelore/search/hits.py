"""Describes a ranked page, from the store: what it says, where its site is, and why it ranks."""

from tantivy import Searcher

from sitelore.language.stemmer import stems
from sitelore.model.dates import date_of
from sitelore.model.document import Block
from sitelore.model.place import Place
from sitelore.model.profile import Profile, SitePlace
from sitelore.model.search import Field, Hit, Why
from sitelore.places import gazetteer
from sitelore.places.geometry import great_circle_km
from sitelore.search.areas import region_of
from sitelore.search.query import ParsedQuery
from sitelore.search.ranking import Ranked
from sitelore.search.routine import searched_lines
from sitelore.search.snippets import cut_snippet
from sitelore.store.feed import Feed

_NEARNESS = {
    "city": "In {site}",
    "region": "In the same region: {site}",
    "nearby": "Close by, in {site}",
    "branch": "Has a branch in {site}",
    "mention": "Mentions {asked}",
}


def describe(feed: Feed, searcher: Searcher, ranked: Ranked, query: ParsedQuery) -> Hit | None:
    """None for a page that was forgotten a moment ago."""
    document = searcher.doc(ranked.page)
    site, key = document["site"][0], document["key"][0]
    if not (reading := feed.reading(site, key)) or not (profile := feed.profile(site)):
        return None
    facts, language, near = reading.facts, reading.facts.language, query.near
    lines = (
        [(profile.description, Block(0))]
        if query.is_blank and profile.description
        else searched_lines(reading)
    )
    snippet = cut_snippet(lines, [*query.words, *query.place_words], language)
    required = {word.text: word.roots(language) for word in query.words if word.required}

    def among(present: list[str]) -> set[str]:
        return {word for word, roots in required.items() if any(root in present for root in roots)}

    found: dict[Field, set[str]] = {
        "title": among(stems(facts.declared.title, language)),
        "keywords": among(document["keywords"][0].split()),
        "text": snippet.found & required.keys(),
        "industry": {w.text for w in query.words if profile.industry and profile.industry.trade in w.trades},
    }
    why = Why(
        fields=[name for name, words in found.items() if words],
        missing=[word for word in required if not any(word in words for words in found.values())],
        nearness=ranked.nearness,
    )
    place, distance = _nearest_place(profile, near)
    if (
        near
        and place
        and why.nearness == "nearby"
        and region_of(near) == region_of(gazetteer.place(place.geonameid))
    ):
        why.nearness = "region"
    why.text = _sentence(why, place, near)
    return Hit(
        url=facts.url,
        site=site,
        title=facts.declared.title or profile.title or site,
        snippet=snippet.text,
        highlights=snippet.highlights,
        score=ranked.score,
        scope=profile.scope,
        place=place,
        distance_km=distance,
        industry=profile.industry,
        why=why,
        date=date_of(facts.captured),
        is_earlier=ranked.is_earlier,
    )


def _nearest_place(profile: Profile, near: Place | None) -> tuple[SitePlace | None, int | None]:
    """And how many kilometres away it is, where both are settlements."""
    if not (near and profile.places):
        return next(iter(profile.places), None), None

    def km(place: SitePlace) -> float:
        return great_circle_km(place.lat, place.lon, near.lat, near.lon)

    inside = [place for place in profile.places if near.level == "region" and place.region == near.region]
    place = min(inside or profile.places, key=km)
    return place, round(km(place)) if near.level == place.level == "city" else None


def _sentence(why: Why, place: SitePlace | None, near: Place | None) -> str:
    parts = []
    if why.nearness and near:
        parts.append(_NEARNESS[why.nearness].format(site=(place or near).name, asked=near.name))
    if why.fields:
        *others, last = why.fields
        parts.append(f"matches in {', '.join(others)} and {last}" if others else f"matches in {last}")
    if why.missing:
        parts.append(f"lacks {', '.join(map(repr, why.missing))}")
    sentence = "; ".join(parts)
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."
