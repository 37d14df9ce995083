"""Mends a query's typing: the wrong keyboard layout, a slip in a word, missing accents, a stray space.

A word that a page, a dictionary or the gazetteer knows is left alone, so what is typed right stays as it is.
"""

import re
from functools import cache
from heapq import nlargest
from math import log, log1p

from tantivy import Searcher

from sitelore import packs
from sitelore.language.lexicon import Lexicon, lexicon
from sitelore.language.spelling import fold, mend_lookalikes, script_of, unaccented
from sitelore.model.place import Place
from sitelore.places import gazetteer
from sitelore.places.names import entry, name_key
from sitelore.search.areas import countries, has_sites
from sitelore.search.matching import Matcher, count, languages_of
from sitelore.search.schema import LONGEST_WORD
from sitelore.search.slips import in_other_layouts, script_in, slips
from sitelore.search.words import MAX_WORDS, WORD, Word

WELL_KNOWN = 100_000  # inhabitants
_SHORT = 3  # letters; so short a word is too like too many others to be mended by itself
_PLAIN = re.compile(r"[\"'(«]?(\w+(?:[-'.&/]\w+)*)[\"')»]?[.,!?:]?")  # words, and signs where signs belong
_COMMON = 35  # tenths of Zipf
_MOST_MENDED = 4
_FINALISTS = 5
_LISTED_BY = 4  # letters; the words that start with the same ones are fetched at once
# A word on so few pages is those pages' own typo, if a word one slip away has so many times more.
_STRAY, _SWAMPED = 3, 300
# What the query's other words earn a candidate, and what a guessed ending costs it, in logarithms of pages.
_TOGETHER, _SIDE_BY_SIDE, _OTHER_FORM = 3.0, 5.0, 2.0


def mistyped_places(searcher: Searcher, name: str) -> list[Place]:
    """The notable places whose name is one slip away, likeliest first."""
    costs = slips(key) if _SHORT < len(key := name_key(name)) <= LONGEST_WORD else {}
    places = {place: cost for each, cost in costs.items() if (place := _notable_place(searcher, each))}
    return sorted(places, key=lambda place: places[place] - log1p(place.population))


class Speller:
    def __init__(self, searcher: Searcher) -> None:
        self._searcher, self._languages = searcher, languages_of(searcher)
        self._pages = cache(lambda word: searcher.doc_freq("words", word))

    def correct(self, text: str) -> str:
        """The text itself if nothing in it is mistyped."""
        text = self._in_the_right_layout(text)
        doubtful = list(filter(self._is_doubtful, WORD.findall(text)[:MAX_WORDS]))
        for typed in doubtful[:_MOST_MENDED]:
            text = self._mend(text, typed)
        return text

    def _in_the_right_layout(self, text: str) -> str:
        chunks = text.split()
        long = (each for each in chunks[:MAX_WORDS] if len(each) + (not each.isalpha()) > _SHORT)  # not "jvc"
        odd = [each for each in long if not (any(map(str.isdigit, each)) or self._is_sense(each))]
        sure = {each: other for each in odd if (other := self._retyped(each))}
        if not sure:
            return text

        def follow(chunk: str) -> str:
            """A layout is seldom switched within a query, so the other words need less evidence."""
            if script_in(chunk) != script_in(next(iter(sure))):
                return chunk
            if len(chunk) <= _SHORT:
                return self._retyped(chunk, is_expected=True) or chunk
            is_nonsense = chunk in odd and not self._likeliest([fold(chunk)], 0)
            return next(iter(in_other_layouts(chunk)), chunk) if is_nonsense else chunk

        return " ".join(sure.get(each) or follow(each) for each in chunks)

    def _retyped(self, chunk: str, is_expected: bool = False) -> str | None:
        """A few keys make some word on any layout, so only the pages' own words count for them."""
        is_telling = is_expected or len(chunk) >= 2 * _SHORT
        others = (each for each in in_other_layouts(chunk) if "." not in each[:-1])
        return next((each for each in others if self._is_sense(each, is_telling)), None)

    def _is_sense(self, chunk: str, by_dictionary: bool = True) -> bool:
        found = _PLAIN.fullmatch(chunk)
        return found is not None and all(
            self._pages(unaccented(word))
            or _notable_place(self._searcher, word)
            or (by_dictionary and self._is_in_a_dictionary(word))
            for word in WORD.findall(fold(found[1]))
        )

    def _is_doubtful(self, typed: str) -> bool:
        word = fold(typed)
        is_plain = word.isalpha() and _SHORT <= len(word) <= LONGEST_WORD
        if not is_plain or self._pages_as_typed(word) > _STRAY:
            return False
        if self._is_in_a_dictionary(word):
            return self._pages(word) > 0 and not self._is_found(word)  # "cafe", where pages have only "café"
        if len(word) > _SHORT + 1 and entry(name_key(word)):
            return False
        if self._pages_as_typed(word):
            return not count(self._searcher, Matcher(self._searcher, [Word(word, 0)]).on_topic())
        return not self._is_found(word)

    def _mend(self, text: str, typed: str) -> str:
        words = list(WORD.finditer(text))
        if (at := next((n for n, word in enumerate(words) if word[0] == typed), None)) is None:
            return text  # it was joined to the word before
        folded = [fold(word[0]) for word in words]
        if not self._pages_as_typed(folded[at]):
            for first in (n for n in (at - 1, at) if 0 <= n < len(words) - 1):
                if self._pages_as_typed(folded[first] + folded[first + 1]):
                    return text[: words[first].end()] + text[words[first + 1].start() :]
        if not (best := self._likeliest(folded, at)):
            return text
        cased = best.upper() if typed.isupper() else best.capitalize() if typed[0].isupper() else best
        return text[: words[at].start()] + cased + text[words[at].end() :]

    def _likeliest(self, words: list[str], at: int) -> str | None:
        merits = {} if self._is_compound(words[at]) else self._candidates(words[at])
        others = [Word(word, n) for n, word in enumerate(words[:MAX_WORDS]) if n != at]
        others = [word for word in others if len(word.text) >= _SHORT and self._pages(unaccented(word.text))]
        scores = {}
        for candidate in nlargest(_FINALISTS, merits, key=merits.__getitem__):
            together = beside = False
            if others:
                in_order = sorted([*others, Word(candidate, at)], key=lambda word: word.position)
                matcher = Matcher(self._searcher, in_order)
                together = count(self._searcher, matcher.pages(matcher.required)) > 0
                beside = together and count(self._searcher, matcher.beside(candidate)) > 0
            if beside or len(words[at]) > _SHORT:
                scores[candidate] = merits[candidate] + _TOGETHER * together + _SIDE_BY_SIDE * beside
        return max(scores, key=scores.__getitem__, default=None) or self._parted(words[at])

    def _candidates(self, word: str) -> dict[str, float]:
        """The words and places that it may be a slip for, each with its merit."""
        bare = unaccented(mend_lookalikes(word))
        start, least = bare[:_LISTED_BY], _SWAMPED * self._pages_as_typed(word)
        listed = dict(self._searcher.terms_with_prefix("words", start)) if len(bare) > _LISTED_BY else {}
        unended = {each[:cut] for each in listed if abs(len(each) - len(bare)) <= 3 for cut in (-2, -1, None)}

        def may_be_a_form(each: str) -> bool:
            """Of a listed word, with the ending as it was typed."""
            return each[-2:] == bare[-2:] and not unended.isdisjoint((each, each[:-1], each[:-2]))

        merits = {}
        for each, cost in slips(bare).items():
            pages = listed.get(each, 0) if listed and each.startswith(start) else self._pages(each)
            if pages > least:
                merits[self._with_accents(each)] = log(pages) - cost
            elif not least and len(each) > _SHORT:
                place = _notable_place(self._searcher, each)
                if place and place.country in countries(self._searcher):
                    merits[each] = -cost
                elif (may_be_a_form(each) or self._is_in_a_dictionary(each)) and self._is_found(each):
                    merits[each] = -cost - _OTHER_FORM  # the pages have another form of it
        merits.pop(word, None)
        return merits

    def _parted(self, word: str) -> str | None:
        """Two words that pages have side by side, if a space is all that is missing."""
        for cut in range(1, 0 if self._pages_as_typed(word) else len(word) - 1):
            pair = [Word(word[:cut], 0), Word(word[cut:], 1)]
            if all(self._pages_as_typed(each.text) for each in pair) and count(
                self._searcher, Matcher(self._searcher, pair).beside(pair[0].text)
            ):
                return f"{word[:cut]} {word[cut:]}"
        return None

    def _with_accents(self, bare: str) -> str:
        """Its commonest spelling."""
        forms = {t.partition(":")[2]: n for t, n in self._searcher.terms_with_prefix("words", f"{bare}:")}
        forms[bare] = self._pages(bare) - sum(forms.values())
        return max(forms, key=forms.__getitem__)

    def _pages_as_typed(self, word: str) -> int:
        bare = unaccented(word)
        pages: int = self._pages(word if bare == word else f"{bare}:{word}")
        return pages if bare != word or not pages or self._with_accents(bare) == word else 0

    def _is_found(self, word: str) -> bool:
        """Whether a search for it finds any page, in whatever form."""
        return count(self._searcher, Matcher(self._searcher, [Word(word, 0)]).pages(1)) > 0

    def _is_compound(self, word: str) -> bool:
        """No dictionary lists all the words that German and its like can join."""
        parts = ((word[:cut], word[cut:]) for cut in range(_SHORT + 2, len(word) - _SHORT))
        known = _dictionaries(script_of(word[0]), self._languages)
        return any(_is_common(each, first) and each.find(second) for first, second in parts for each in known)

    def _is_in_a_dictionary(self, word: str) -> bool:
        return any(each.find(word) for each in _dictionaries(script_of(word[0]), self._languages))


def _is_common(known: Lexicon, word: str) -> bool:
    found = known.find(word)
    return found is not None and found[1] >= _COMMON


def _notable_place(searcher: Searcher, key: str) -> Place | None:
    found = entry(key)
    places = (gazetteer.place(each) for each, _ in (found.meanings if found else ()))
    return next((each for each in places if each.population >= WELL_KNOWN or has_sites(searcher, each)), None)


@cache
def _dictionaries(script: str, languages: tuple[str, ...]) -> list[Lexicon]:
    written = (each for each in languages if packs.language(each).script == script)
    return list(map(lexicon, {packs.main_language(script).code, *written}))
