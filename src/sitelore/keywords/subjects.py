"""What is measured of a site's phrases, and of their words, to tell its subjects from the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, repeat
from math import log, log1p

from msgspec import Struct

from sitelore import packs
from sitelore.keywords.forms import dictionary_form, lowered
from sitelore.keywords.grammar import grammar
from sitelore.keywords.page import block_weights
from sitelore.keywords.phrases import Key, Mention
from sitelore.keywords.trade_words import DEALINGS, NOTHING, SERVICES, Tier, has_trade, plain, vocabulary
from sitelore.keywords.words import ACRONYM, Word, known_words
from sitelore.language.lexicon import Kind, lexicon
from sitelore.language.spelling import fold, unaccented
from sitelore.model.facts import PageFacts
from sitelore.model.keywords import IN_DESCRIPTION, IN_TITLE
from sitelore.model.profile import Profile
from sitelore.places import gazetteer
from sitelore.scoring import Features

ROOT = 5  # words that share this many first letters are taken for kin
_HOME_WEIGHT = 2.0
_DAMPING = 0.75  # the tenth mention on a page says less than the first on another
_FOREIGN_WEIGHT = 0.4  # of a page in another language than the home page
_MOST_COUNTED = 6
_LINKS = 120
_PARTICLE = 2  # letters; in small ones, a word of another language or an abbreviation
_RARE = 0.9
_TOWN = 20_000  # people; smaller ones share their names with too many brands
_FAMILIAR = 30  # in tenths of Zipf; rarer names in English are often another language's plain words


class Term(Struct, gc=False):
    mention: Mention
    words: list[Word]
    language: str
    on_home: bool
    evidence: float = 0.0
    mentions: int = 0
    whole: int = 0  # of the mentions, those that are no part of a longer phrase


class Subjects:
    """The likeliest phrases of a site that name no firm, person or place, and the features of their words."""

    def __init__(self, pages: Sequence[PageFacts], profile: Profile, size: int) -> None:
        self._lower: set[str] = set()  # the stems that the site writes in small letters somewhere
        terms = self._gather(pages)
        self._support = support = defaultdict[str, float](float)  # for each root
        for key, term in terms.items():
            for stem in key:
                support[stem[:ROOT]] += term.evidence / len(key)
        self._most = max(support.values(), default=1)
        self._texts = _texts(pages, profile)
        self._host = profile.site.partition(".")[0].replace("-", "")
        owner = (profile.organisation.name or "").split()
        self._handle = _letters("".join(owner)) if len(owner) > 1 else ""  # the name, run together
        self._trade = (profile.industry and profile.industry.trade) or ""
        self._vocabulary = vocabulary(pages[0].language)
        self.words: dict[str, Features] = {}  # by stem
        promise = {
            key: term.evidence**2 * min([support[stem[:ROOT]] for stem in key])
            for key, term in terms.items()
            if not _is_general(key, terms)
        }
        likeliest = sorted(promise, key=promise.__getitem__, reverse=True)[:size]
        self.terms = {key: terms[key] for key in likeliest if self._is_subject(terms[key])}

    def features(self, key: Key, word_scores: dict[str, float]) -> Features:
        term = self.terms[key]
        scores = [word_scores[word.stem] for word in term.words if word.reading.kind]
        found = self._vocabulary.find(term.mention[0]) if len(key) > 1 else ()
        return {
            "weakest_word": min(scores),
            "strongest_word": max(scores),
            "two_words": len(scores) == 2,
            "more_words": len(scores) > 2,
            "listed": any(entry.rest and NOTHING not in entry.tiers for entry in found),
            "evidence": log(term.evidence / self._most),
            "mentions": log(term.mentions),
            "whole": term.whole / term.mentions,
            "governed": term.mention[1],
            "on_home": term.on_home,
            "menu_item": f"\n{plain(term.mention[0])}\n" in self._texts["menu"],
        }

    def form(self, key: Key) -> str:
        """A heading's capitals are not the words' own."""
        term = self.terms[key]
        phrase, is_governed = term.mention
        if not phrase.islower() and not packs.language(term.language).capitalises_nouns:
            phrase = " ".join(map(self._lowered, phrase.split(" "), term.words, repeat(term.language)))
        return dictionary_form((phrase, is_governed), term.language)

    def _lowered(self, token: str, word: Word, language: str) -> str:
        own = self.words[word.stem]
        is_brand = own["brand"] and not own["own_trade"] and word.stem not in self._lower
        return lowered(token, language) if token.istitle() and not (own["proper"] or is_brand) else token

    def _gather(self, pages: Sequence[PageFacts]) -> dict[Key, Term]:
        terms: dict[Key, Term] = {}
        for page, weights in zip(pages, _fresh_weights(pages), strict=True):
            read, is_home, found = known_words(page.language).__getitem__, page is pages[0], page.terms
            share = _HOME_WEIGHT if is_home else 1 if page.language == pages[0].language else _FOREIGN_WEIGHT
            wholes = found.whole or map(len, found.blocks)  # older facts lack the count
            for mention, blocks, whole in zip(found.phrases, found.blocks, wholes, strict=True):
                if weight := sum(map(weights.__getitem__, blocks)):
                    words = list(map(read, mention[0].split(" ")))
                    key = tuple([word.stem for word in words])
                    term = terms.get(key) or terms.setdefault(
                        key, Term(mention, words, page.language, is_home)
                    )
                    if term.mention[1] and not mention[1]:
                        term.mention, term.words, term.language = mention, words, page.language
                    term.evidence += share * weight**_DAMPING
                    term.mentions += len(blocks)
                    term.whole += whole
                    if mention[0].islower():
                        self._lower.update(key)
        return terms

    def _is_subject(self, term: Term) -> bool:
        phrase, is_governed = term.mention
        if not term.words[0].opens or (is_governed and _cannot_inflect(term.language)):
            return False
        if (len(phrase) <= _PARTICLE and phrase.islower()) or self._names_someone(term):
            return False
        for token, word in zip(phrase.split(" "), term.words, strict=True):
            if word.is_praise or not word.stem:  # older facts may hold what is now a stop word
                return False
            if not (own := self.words.get(word.stem)):
                own = self.words[word.stem] = self._measure(token, word)
            is_known_name = own["in_name"] or own["in_place"] or word.reading.kind > Kind.NAME
            if own["proper"] and (is_known_name or not term.whole):  # or a piece of a longer name
                return False
        return True

    def _names_someone(self, term: Term) -> bool:
        """Whether it holds a given name, a town or a country, or is the owner's name as one word."""
        phrase = term.mention[0]
        if len(term.words) == 1 and len(phrase) >= len(self._handle) > 0 and _letters(phrase) == self._handle:
            return True
        if phrase.islower():
            return False
        capitalised = [
            token
            for token, word in zip(phrase.split(" "), term.words, strict=True)
            if token[0].isupper() and word.reading is not ACRONYM
            if (word.reading.kind > Kind.NOUN or self._may_be_name(word, term.language))
            if not has_trade(self._vocabulary.tiers(fold(token)))
        ]
        return any(map(_is_person_or_place, (*capitalised, *map(" ".join, pairwise(capitalised)))))

    def _may_be_name(self, word: Word, language: str) -> bool:
        """An everyday noun is none, whatever town bears it: "Essen", "Reading"."""
        return word.stem not in self._lower and (word.rarity >= _RARE or not lexicon(language).has_grammar)

    def _measure(self, token: str, word: Word) -> Features:
        root, texts, folded = word.stem[:ROOT], self._texts, fold(token)
        spelled = unaccented(root)  # some stemmers drop accents, so the texts have none
        tiers = self._vocabulary.tiers(folded)
        is_trade = bool(tiers) and has_trade(tiers)
        in_name, in_place = spelled in texts["name"], spelled in texts["places"]
        is_common = (
            is_trade or token.islower() or (word.stem in self._lower and word.reading.kind <= Kind.NAME)
        )
        is_name = not is_common and (
            in_name or in_place or word.reading.kind > Kind.NOUN or _is_name_in_english(folded)
        )
        is_host = folded.replace("-", "") == self._host and (word.rarity == 1 or "-" in folded)
        return {
            "support": log(self._support[root] / self._most),
            "in_title": spelled in texts["title"],
            "in_description": spelled in texts["description"],
            "in_menu": log1p(min(texts["menu"].count(spelled), _MOST_COUNTED)),
            "in_opening": log1p(min(texts["opening"].count(spelled), _MOST_COUNTED)),
            "in_name": in_name,
            "in_place": in_place,
            "rarity": word.rarity,
            "own_trade": self._trade in tiers,
            "names_own_trade": tiers.get(self._trade) == Tier.NAMES,
            "some_trade": is_trade,
            "service": not SERVICES.isdisjoint(tiers),
            "dealing": not DEALINGS.isdisjoint(tiers),
            "proper": is_host or is_name,
            "brand": word.reading.kind > Kind.NOUN,
            "length": log(len(token)) - 2,
        }


def _is_general(key: Key, terms: dict[Key, Term]) -> bool:
    """All its words are general, or one of two is and the other is a term itself: "услуги лизинга"."""
    first, last = terms[key].words[0], terms[key].words[-1]
    if first.rarity and last.rarity:
        return False
    telling = first if first.rarity else last
    is_attribute = Kind.ADJECTIVE in (first.reading.kind, last.reading.kind)
    return not telling.rarity or (len(key) == 2 and not is_attribute and (telling.stem,) in terms)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, plain(text)))


@lru_cache(maxsize=4096)
def _is_person_or_place(name: str) -> bool:
    if plain(name) in packs.language(packs.COMMON_LANGUAGE).words("keywords/given_names"):
        return True
    is_town = any(town.population > _TOWN for town in gazetteer.lookup(name))
    return is_town or bool(gazetteer.lookup_country(name))


def _is_name_in_english(word: str) -> bool:
    """The English lexicon knows the names of people and places that another's does not: "Markus"."""
    found = lexicon(packs.COMMON_LANGUAGE).find(word)
    return found is not None and found[0].kind == Kind.NAME and found[1] >= _FAMILIAR


@cache
def _cannot_inflect(language: str) -> bool:
    return grammar(language).declines and not lexicon(language).has_grammar


def _texts(pages: Sequence[PageFacts], profile: Profile) -> dict[str, str]:
    home, owner = pages[0], profile.organisation
    streets = [part or "" for address in profile.addresses for part in (address.city, address.street)]
    lines = {
        "title": [home.declared.title],
        "description": [home.declared.description],
        "menu": ["", *{link.text for link in home.links[:_LINKS]}, ""],
        "opening": [home.trade.headings, home.trade.opening],
        "name": [owner.name or "", owner.legal_name or "", profile.site],
        "places": [place.name for place in profile.places + profile.area_served] + streets,
    }
    return {name: plain("\n".join(texts)) for name, texts in lines.items()}


def _fresh_weights(pages: Sequence[PageFacts]) -> Iterator[list[float]]:
    """Each page's block weights, with 0 for what an earlier page has said: a menu counts once a site."""
    seen: set[int | str] = set()
    for page in pages:
        texts: list[int | str] = [block.hash for block in page.blocks] + ["", ""]
        texts[IN_TITLE], texts[IN_DESCRIPTION] = page.declared.title, page.declared.description
        weights = block_weights(page.blocks)
        yield [0.0 if text in seen else weight for text, weight in zip(texts, weights, strict=True)]
        seen.update(texts)
