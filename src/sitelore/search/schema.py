"""What the index holds of a page: stems to match, and words to spell by. The text stays in the store."""

from collections.abc import Collection
from hashlib import blake2b
from typing import Any

import tantivy

from sitelore.language.memo import Memo
from sitelore.language.spelling import unaccented
from sitelore.language.stemmer import stems
from sitelore.language.tokens import folded_words
from sitelore.location.roles import PageRole, role_of
from sitelore.model.document import Zone
from sitelore.model.facts import Reading
from sitelore.model.profile import Profile
from sitelore.search.areas import area_terms
from sitelore.search.routine import routine_title, searched_lines

VERSION = 3  # raise it when pages are indexed or stemmed differently, so that old indexes are rebuilt
LONGEST_WORD = 30  # that is corrected, or that a correction gives
_KEYWORDS = 20
_FEW_TERMS = 16  # are looked up sooner than the automaton of a set is built
_FRAME = (Zone.MENU, Zone.FOOTER)
# BM25 favours short pages, and a contact page is seldom what is sought.
_PRIORS = {PageRole.HOME: 2.7, PageRole.CONTACT: 2.0, PageRole.IMPRINT: 1.8, PageRole.PRIVACY: 1.8}
_ORDINARY, _ROUTINE = 2.4, 1.0


def _build_schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("title", tokenizer_name="whitespace")
    builder.add_text_field("text", tokenizer_name="whitespace")
    builder.add_text_field("keywords", stored=True, tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("words", tokenizer_name="whitespace", index_option="basic")
    for name in ("site", "key", "position"):
        builder.add_text_field(name, stored=True, tokenizer_name="raw", index_option="basic")
    for name in ("area", "language", "topic", "industry", "trade"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in ("site_hash", "stamp", "is_earlier"):
        builder.add_integer_field(name, indexed=True, fast=True)
    builder.add_float_field("prior", fast=True)
    return builder.build()


SCHEMA = _build_schema()


def term(field: str, value: str | int) -> tantivy.Query:
    return tantivy.Query.term_query(SCHEMA, field, value, "freq")


def any_term(field: str, values: Collection[Any]) -> tantivy.Query:
    if len(values) > _FEW_TERMS:
        return tantivy.Query.term_set_query(SCHEMA, field, list(values))
    return tantivy.Query.boolean_query([(tantivy.Occur.Should, term(field, each)) for each in values])


class SiteFields:
    """What a site's pages inherit from its profile."""

    def __init__(self, profile: Profile) -> None:
        self._site, self._home, self._areas = profile.site, profile.url, area_terms(profile)
        self._industry = [profile.industry.code] if profile.industry else []
        self._trade = [profile.industry.trade] if profile.industry and profile.industry.trade else []
        self._keywords = sorted(keyword.text for keyword in profile.keywords[:_KEYWORDS])
        names = (profile.organisation.name, *(place.name for place in profile.places[:1]))
        self._home_keywords = [*profile.declared_keywords.supported, *filter(None, names)]
        self._digest = _hash(*vars(self).values())

    def stamp(self, *page: object) -> int:
        """Changes whenever the page's document would."""
        return _hash(self._digest, *page)

    def document(self, reading: Reading, stamp: int, is_earlier: bool) -> tantivy.Document:
        facts, language = reading.facts, reading.facts.language
        is_home = facts.url == self._home
        role = PageRole.HOME if is_home else role_of(facts.key, facts.declared.title, language=language)
        routine = None if is_home else routine_title(reading, role)
        is_routine, heading = routine is not None, facts.declared.title if routine is None else routine
        lines = [] if is_routine else searched_lines(reading)
        # A site's menu and footer are on all its pages. They count once, on the home page.
        text = "\n".join(line for line, block in lines if is_home or block.zone not in _FRAME)
        title, body = stems(heading, language), stems(text, language)
        # A site's keyword counts on the pages that have it, so that the right page is shown.
        present = set() if is_routine else {*title, *body}
        keywords = [each for word in self._keywords if present.issuperset(each := stems(word, language))]
        if is_home:
            keywords += [stems(word, language) for word in self._home_keywords]
        document = tantivy.Document(
            title=" ".join(title),
            text=" ".join(body),
            keywords=" ".join(dict.fromkeys(map(" ".join, keywords))),
            words=" ".join(map(_SPELLINGS.__getitem__, set(folded_words(f"{heading}\n{text}")))),
            site=self._site,
            key=facts.key,
            topic=[each[0] for each in keywords if len(each) == 1],
            area=self._areas,
            language=language,
            industry=self._industry,
            trade=self._trade if is_home else [],
        )
        document.add_integer("site_hash", _hash(self._site))
        document.add_integer("stamp", stamp)
        document.add_integer("is_earlier", is_earlier)
        prior = _ROUTINE if is_routine else _PRIORS.get(role, _ORDINARY)
        document.add_float("prior", 2**prior - 2)  # tantivy multiplies a score by log2(2 + value)
        return document


def _spellings(word: str) -> str:
    """The terms of the field "words": "cafe" and "cafe:café" for café."""
    if not word.isalpha() or len(word) > LONGEST_WORD:
        return ""
    return word if (bare := unaccented(word)) == word else f"{bare} {bare}:{word}"


_SPELLINGS = Memo(_spellings)


def _hash(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=7).digest())
