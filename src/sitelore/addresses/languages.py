"""Chooses the models that read a text.

A page's language says little about one address on it: a Dutch firm's English page gives a Dutch one.
So the text votes, with its street words, its postcodes, its towns and its letters.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sitelore import packs
from sitelore.addresses.models import FALLBACK, index
from sitelore.addresses.namesakes import is_own_postcode
from sitelore.language.memo import Memo
from sitelore.language.spelling import fold, script_of
from sitelore.model.place import Form, Mention, Place
from sitelore.places import gazetteer
from sitelore.places.mentions import mention_at

SHORT = 400  # characters; a text that is no longer is mostly names, which mislead statistics
_SAMPLE = 150
_SECOND_SCRIPT_SHARE = 0.3
_MOST_RIVALS = 3
_NAMESAKES = 6
# What each sign is worth to a model that alone has it.
_LETTER, _SHORT_WORD, _WORD, _ENDING = 1.0, 1.0, 2.0, 1.5
_POSTCODE, _TOWN, _OWN_POSTCODE, _COUNTRY = 2.0, 1.5, 2.0, 1.0
_FEWEST_VOTES = 0.9  # for a rival to be tried
_WORDS = re.compile(r"[^\W\d_]+(?:['’ʻ‘][^\W\d_]+)?").findall
_BEFORE_NUMBER = re.compile(r"(?<!\w)([^\W\d_]{4,40}+)[.,]? ?\d").findall
# A number with the name after it and the words before it. Either may be the town of a postcode.
_NUMBERS = re.compile(
    r"(?<![\w-])(?:[A-Z]{1,2}-?)?(\d++(?:[- /]\d++)?+(?: ?[A-Z]{2,3}\b|[A-Za-z]\b)?+)(\W{0,4}+)"
).finditer
_LINE_ENDS = re.compile(
    r"(?m)(?<=[ ,])([A-Z]{2})$|(?:^|, | [-–] )([^\W\d][^\d,\n]{2,24}+)$"
).findall  # may be countries or towns
_WORD_STARTS = re.compile(r"(?<!\w)\w").finditer
_SHORTEST_POSTCODE, _NAME_REACH, _LONGEST_GAP = 4, 40, 7  # characters

Votes = defaultdict[str, float]


class Home(NamedTuple):
    """The language in which a text is read first."""

    language: str
    model: str
    is_known: bool  # or else it is only a guess from the text's script


def home_languages(text: str, language: str | None) -> list[Home]:
    """One for each script that fills much of the text: the text's language, or the script's main one."""
    if language is None and len(text) > SHORT:
        from sitelore.language.detect import detect_language  # late: it loads a library

        language = detect_language(text)
    signs, sample = index(), text[:: len(text) // _SAMPLE + 1]
    shares = Counter(map(script_of, filter(str.isalpha, sample)))
    own = signs.scripts.get(language or "") or max(shares, key=shares.__getitem__, default="")
    others = [name for name, count in shares.items() if count > _SECOND_SCRIPT_SHARE * len(sample)]
    found = [language if language in signs.models else _main_language(own)]
    found += [_main_language(script) for script in others if script != own]
    return [
        Home(each, signs.models[each], each == language or each != found[0])
        for each in found
        if each in signs.models
    ]


def rivals(text: str, home: Home) -> list[str]:
    """The other models of the same script that the text may favour, the best first."""
    scripts, votes = index().scripts, votes_of(text)
    own = votes.get(home.model, 0)
    least = own / 2 + _FEWEST_VOTES if home.is_known else max(own / 2, _FEWEST_VOTES / (1 if own else 2))
    found = [
        model
        for model, vote in votes.items()
        if vote > least
        and model != home.model
        and (model == FALLBACK or scripts[model] == scripts[home.model])
    ]
    return sorted(found, key=votes.__getitem__, reverse=True)[:_MOST_RIVALS]


def language_for(model: str, text: str, home: Home) -> str:
    """Of the languages that share a model, the one in which to name the text's towns."""
    if model == FALLBACK or (home.is_known and home.model == model):
        return home.language
    signs = index()
    letters: Votes = defaultdict(float, {model: 0})
    for letter in sorted(signs.letters.keys() & set(fold(text))):
        _share(letters, [each for each in signs.letters[letter] if signs.models[each] == model], _LETTER)
    return max(letters, key=lambda each: (letters[each], each))


@lru_cache(maxsize=1 << 11)
def votes_of(text: str) -> dict[str, float]:
    """How much speaks for each model. A sign counts once, and is worth less the more models have it."""
    signs, folded = index(), fold(text)
    votes: Votes = defaultdict(float)
    for word in sorted(signs.words.keys() & _WORDS(folded)):
        _share(votes, signs.words[word], _WORD if len(word) > 2 else _SHORT_WORD)
    for models in sorted(set(map(_by_ending.__getitem__, _BEFORE_NUMBER(folded)))):
        _share(votes, models, _ENDING)
    by_letter: Votes = defaultdict(float)
    for letter in sorted(signs.letters.keys() & set(folded)):
        _share(by_letter, sorted({signs.models[each] for each in signs.letters[letter]}), _LETTER)
    for model, vote in by_letter.items():
        votes[model] += min(vote, _LETTER)
    by_place = sorted(vote for number in _NUMBERS(text) for vote in _votes_of_place(text, number).items())
    for model, vote in dict(by_place).items():  # its highest
        votes[model] += vote
    for country in sorted({code or _country_named(name) for code, name in _LINE_ENDS(text)}):
        for model in signs.countries.get(country, ()):
            votes[model] += _COUNTRY
    return dict(votes)


def _country_named(name: str) -> str:
    """A country by its own name, or by that of a town."""
    return gazetteer.lookup_country(name) or next((town.country for town in gazetteer.lookup(name)), "")


def _votes_of_place(text: str, number: re.Match[str]) -> Votes:
    """Those of the towns beside a number, and of the number itself if it has a postcode's form."""
    votes: Votes = defaultdict(float)
    code, signs = number[1], index()
    scripts = set(map(script_of, text[max(number.start() - _LONGEST_GAP, 0) : number.end() + 1]))
    for town in _towns_beside(text, number):
        worth = _TOWN + _OWN_POSTCODE * any(is_own_postcode(each, town) for each in {code, code.split()[-1]})
        models = [each for each in signs.countries.get(town.country, ()) if signs.scripts[each] in scripts]
        for rank, model in enumerate(models or [FALLBACK]):
            votes[model] = max(votes[model], worth / (1 + rank / 10))
    for form, users in () if text[number.start() : number.end(1)].isdigit() else _postcode_forms():
        if form.match(text, number.start()) and not text[number.end() : number.end() + 1].islower():
            _share(votes, users, _POSTCODE)
    return votes


def _towns_beside(text: str, number: re.Match[str]) -> list[Place]:
    """The namesakes of the town after a number, and of the town before one that may be a postcode."""
    mentions = [_town_at(text, number.end())]
    if len(number[1]) >= _SHORTEST_POSTCODE:
        words = list(_WORD_STARTS(text, max(number.start() - _NAME_REACH, 0), number.start()))[-3:]
        before = (_town_at(text, word.start()) for word in words)
        mentions += [each for each in before if each and number.start() - each.end < _LONGEST_GAP]
    return [gazetteer.place(place) for each in mentions if each for place in each.places[:_NAMESAKES]]


def _town_at(text: str, start: int) -> Mention | None:
    if text[start : start + _LONGEST_GAP].islower():  # a name may begin with an article: la Paloma
        return None
    mention = mention_at(text, start, "")
    return (
        mention if mention and mention.form == Form.NAME and not text[start : mention.end].islower() else None
    )


def _share(votes: Votes, among: Sequence[str], worth: float) -> None:
    for each in among:
        votes[each] += worth / len(among) ** 0.5


def _models_of_ending(word: str) -> tuple[str, ...]:
    endings = index().endings
    return next((endings[word[start:]] for start in range(1, len(word)) if word[start:] in endings), ())


_by_ending = Memo(_models_of_ending)


@cache
def _postcode_forms() -> list[tuple[re.Pattern[str], tuple[str, ...]]]:
    return [(re.compile(rf"(?:{form})\b"), models) for form, models in index().postcodes.items()]


def _main_language(script: str) -> str:
    return packs.main_language(script).code if script else ""
