"""What the index holds of a page. Text goes in as stems; the text itself stays in the store."""

from hashlib import blake2b

import tantivy

from sitelore.language.stemmer import stems
from sitelore.location.roles import PageRole, role_of
from sitelore.model.document import Zone
from sitelore.model.facts import PageFacts
from sitelore.model.place import Place
from sitelore.model.profile import Profile, SitePlace
from sitelore.model.search import Nearness
from sitelore.places import gazetteer

VERSION = 2  # raise it when pages are indexed or stemmed differently, so that old indexes are rebuilt
_MAX_TEXT = 500_000
_KEYWORDS = 20
_FRAME = (Zone.MENU, Zone.FOOTER)
# Against 1.2 for an ordinary page. BM25 favours short pages, and a contact page is seldom what is sought.
_PRIORS = {PageRole.HOME: 1.35, PageRole.CONTACT: 1.0, PageRole.IMPRINT: 1.0, PageRole.PRIVACY: 1.0}


def _build_schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("title", tokenizer_name="whitespace")
    builder.add_text_field("text", tokenizer_name="whitespace")
    builder.add_text_field("keywords", stored=True, tokenizer_name="whitespace", index_option="freq")
    for name in ("site", "key", "position"):
        builder.add_text_field(name, stored=True, tokenizer_name="raw", index_option="basic")
    for name in ("area", "language", "topic"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in ("site_hash", "stamp", "is_earlier"):
        builder.add_integer_field(name, indexed=True, fast=True)
    builder.add_float_field("prior", fast=True)
    return builder.build()


SCHEMA = _build_schema()


def term(field: str, value: str | int) -> tantivy.Query:
    return tantivy.Query.term_query(SCHEMA, field, value, "freq")


def visible_lines(facts: PageFacts, text: str) -> list[str]:
    """A line a block; those that are hidden from readers are blank."""
    lines = zip(text[:_MAX_TEXT].split("\n"), facts.blocks, strict=False)
    return ["" if block.hidden else line for line, block in lines]


def areas_around(place: Place | SitePlace) -> dict[Nearness, str]:
    """The terms of the "area" field that the sites near a place have, nearest first."""
    region = gazetteer.wider_region(place.region) if place.region else place.geonameid
    wide: dict[Nearness, str] = {"region": f"region {region}", "branch": f"branch {region}"}
    if place.level == "region":
        return wide
    city = gazetteer.parent_city(gazetteer.place(place.geonameid)) or place
    return {"city": f"city {city.geonameid}", **wide}


class SiteFields:
    """What a site's pages inherit from its profile."""

    def __init__(self, profile: Profile) -> None:
        self._site, self._home = profile.site, profile.url
        self._areas = sorted(
            {
                area
                for place in profile.places
                for nearness, area in areas_around(place).items()
                if (nearness == "branch") == (profile.scope == "multi")
            }
        )
        self._keywords = sorted(keyword.text for keyword in profile.keywords[:_KEYWORDS])
        self._home_keywords = [*profile.declared_keywords.supported, *(p.name for p in profile.places[:1])]
        self._digest = _hash(self._site, self._home, self._areas, self._keywords, self._home_keywords)

    def stamp(self, *page: object) -> int:
        """Changes whenever the page's document would."""
        return _hash(self._digest, *page)

    def document(self, facts: PageFacts, text: str, stamp: int, is_earlier: bool) -> tantivy.Document:
        language = facts.language
        title = stems(facts.declared.title, language)
        is_home, lines = facts.url == self._home, visible_lines(facts, text)
        # A site's menu and footer are on all its pages. They count once, on the home page.
        own = (
            line
            for line, block in zip(lines, facts.blocks, strict=False)
            if is_home or block.zone not in _FRAME
        )
        body = stems("\n".join(own), language)
        # A site's keyword counts on the pages that have it, so that the right page is shown.
        present = {*title, *body}
        keywords = [each for word in self._keywords if present.issuperset(each := stems(word, language))]
        if is_home:
            keywords += [stems(word, language) for word in self._home_keywords]
        document = tantivy.Document(
            title=" ".join(title),
            text=" ".join(body),
            keywords=" ".join(dict.fromkeys(map(" ".join, keywords))),
            site=self._site,
            key=facts.key,
            topic=[each[0] for each in keywords if len(each) == 1],
            area=self._areas,
            language=language,
        )
        document.add_integer("site_hash", _hash(self._site))
        document.add_integer("stamp", stamp)
        document.add_integer("is_earlier", is_earlier)
        prior = _PRIORS.get(PageRole.HOME if is_home else role_of(facts.key, facts.declared.title), 1.2)
        document.add_float("prior", 2**prior - 2)  # tantivy multiplies a score by log2(2 + value)
        return document


def _hash(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=7).digest())
