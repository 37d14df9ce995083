"""Ranks a site's keywords from the terms of its pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter

from msgspec import Struct

from sitelore.keywords.forms import dictionary_form
from sitelore.keywords.page import block_weights
from sitelore.keywords.phrases import Key, Mention
from sitelore.keywords.selection import distinct, prefer_phrases
from sitelore.keywords.words import Word, known_words
from sitelore.language.lexicon import Kind
from sitelore.model.facts import PageFacts
from sitelore.model.keywords import IN_DESCRIPTION, IN_TITLE, Keyword
from sitelore.model.profile import Profile

_HOME_WEIGHT = 2.0
_DAMPING = 0.75  # the tenth mention on a page says less than the first on another
_FOREIGN_WEIGHT = 0.4  # of a page in another language than the home page
_BY_LENGTH = (0.0, 1.0, 2.0, 2.0, 1.4)
_WITH_GENERAL_WORD = 1.3
_BY_KIND = {Kind.NAME: 0.55, Kind.PERSON: 0.3, Kind.PLACE: 0.3, Kind.PARTICIPLE: 0.7}
_SHARE_TO_REPLACE = 0.55  # of a word's score
_REPEAT_DISCOUNT = 0.8
_FRAGMENT_DISCOUNT = 0.6
_MOSTLY = 0.7
_FINALISTS = 60


class _Term(Struct, gc=False):
    mention: Mention
    words: list[Word]
    language: str
    evidence: float = 0.0


def rank_site(pages: Sequence[PageFacts], profile: Profile | None = None, limit: int = 20) -> list[Keyword]:
    """The keywords of the pages together, the home page first. The best one weighs 1."""
    terms = _gather(pages)
    scores = _score(terms)
    finalists = sorted(scores, key=scores.__getitem__, reverse=True)[: max(_FINALISTS, 3 * limit)]
    ranking = prefer_phrases(
        finalists, scores, lambda phrase, word: scores[phrase] >= _SHARE_TO_REPLACE * scores[word]
    )
    best = _diversify(ranking, terms)[:limit]
    return [
        Keyword(
            dictionary_form(terms[key].mention, terms[key].language), max(round(score / best[0][1], 3), 0.001)
        )
        for key, score in best
    ]


def _gather(pages: Sequence[PageFacts]) -> dict[Key, _Term]:
    terms: dict[Key, _Term] = {}
    for page, weights in zip(pages, _fresh_weights(pages), strict=True):
        read = known_words(page.language).__getitem__
        share = (
            _HOME_WEIGHT if page is pages[0] else 1 if page.language == pages[0].language else _FOREIGN_WEIGHT
        )
        for mention, blocks in zip(page.terms.phrases, page.terms.blocks, strict=True):
            if weight := sum(map(weights.__getitem__, blocks)):
                words = list(map(read, mention[0].split(" ")))
                key = tuple([word.stem for word in words])
                term = terms.get(key) or terms.setdefault(key, _Term(mention, words, page.language))
                term.evidence += share * weight**_DAMPING
    return terms


def _fresh_weights(pages: Sequence[PageFacts]) -> Iterator[list[float]]:
    """Each page's block weights, with 0 for what an earlier page has said: a menu counts once a site."""
    seen: set[int | str] = set()
    for page in pages:
        texts: list[int | str] = [block.hash for block in page.blocks] + ["", ""]
        texts[IN_TITLE], texts[IN_DESCRIPTION] = page.declared.title, page.declared.description
        weights = block_weights(page.blocks)
        yield [0.0 if text in seen else weight for text, weight in zip(texts, weights, strict=True)]
        seen.update(texts)


def _score(terms: dict[Key, _Term]) -> dict[Key, float]:
    """A phrase also gains from the evidence for its words, so that a title's phrase beats a stray one."""
    support: dict[str, float] = defaultdict(float)
    for key, term in terms.items():
        for stem in key:
            support[stem] = max(support[stem], term.evidence)
    scores = {}
    for key, term in terms.items():
        rarities = [word.rarity for word in term.words]
        backing = sum(map(support.__getitem__, key)) / len(key)
        kind = min(_BY_KIND.get(term.words[0].reading.kind, 1), _BY_KIND.get(term.words[-1].reading.kind, 1))
        telling = 0.15 + min((max(rarities) + sum(rarities) / len(key)) / 2, 0.65)
        shape = _BY_LENGTH[len(key)] if all(rarities) else _WITH_GENERAL_WORD
        scores[key] = term.evidence**0.8 * backing**0.2 * telling * kind * shape
    for fragment in _fragments(terms):
        scores[fragment] *= _FRAGMENT_DISCOUNT
    return scores


def _fragments(terms: dict[Key, _Term]) -> set[Key]:
    """Pairs that mostly stand in one longer phrase, which says more: "ремонт стиральных машин"."""
    return {
        part
        for key, whole in terms.items()
        if len(key) == 3 and whole.words[0].rarity and whole.words[2].rarity
        for part in (key[1:], key[:-1])
        if part in terms and whole.evidence >= _MOSTLY * terms[part].evidence
    }


def _diversify(ranking: dict[Key, float], terms: dict[Key, _Term]) -> list[tuple[Key, float]]:
    """Each return of a word counts against a phrase, so that one subject does not fill the top."""
    uses: dict[str, int] = defaultdict(int)
    discounted = []
    for key in distinct(ranking):
        telling = [word.stem for word in terms[key].words if word.rarity]
        if len(telling) < len(key) and all(map(uses.__getitem__, telling)):
            continue  # "услуги лизинга" after "лизинг"
        discounted.append((key, ranking[key] * _REPEAT_DISCOUNT ** max(map(uses.__getitem__, key))))
        for stem in key:
            uses[stem] += 1
    return sorted(discounted, key=itemgetter(1), reverse=True)
