"""Tells a text's language: first its script, then the language in which its words are likeliest.

What a word says of every script and language is packed into one integer, a lane of bits for each, and
remembered. So a text costs one addition a word, however many languages there are.
"""

import re
import struct
from collections import defaultdict
from functools import cache

from marisa_trie import BytesTrie

from sitelore import packs
from sitelore.language.lexicon import LEXICONS
from sitelore.language.memo import Memo
from sitelore.language.spelling import fold, script_of

FREQUENT_WORDS = LEXICONS / "frequent.marisa"
WEIGHT = struct.Struct("2sB")  # a language, and by how many tenths of Zipf the word is no rare one in it

_SLICES, _SLICE = 4, 200
_WORD = re.compile(r"[^\W\d_]+")
_ENOUGH_WORDS = re.compile(r"(?:[\W\d_]*+[^\W\d_]++){20}")
_PLAIN_WORD = re.compile(r"\W*+([^\W\d_]++)(?:['’-][^\W\d_]++)*+\W*+")  # no link, mailbox or part number
_UNSPACED_RUN = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_LANE_BITS = 32
_ENOUGH_TO_TELL, _MOST = 120, 0.75  # a language's votes, and a share
_LISTED_WORD, _LISTED_LETTERS = 25, 15
# Names and brands are at home in many languages, so a script's main one starts ahead.
_HEAD_START, _HEAD_START_PER_WORD = 14, 1.5
_DECLARED = 1.35  # enough to decide a page that is half in one language and half in another
# Latin brands and menus are common in the texts of other scripts, and the reverse is not.
_COMMON_SCRIPT_DISCOUNT = 4.5


class _Detector:
    def __init__(self) -> None:
        self._by_script: defaultdict[str, list[packs.Language]] = defaultdict(list)
        for language in packs.languages():
            self._by_script[language.script].append(language)
        lanes = [*self._by_script, *(language.code for language in packs.languages())]
        self._shifts = {name: lane * _LANE_BITS for lane, name in enumerate(lanes)}
        self._frequent = BytesTrie().mmap(str(FREQUENT_WORDS))
        self._listed = cache(self._read_lists)
        self._votes = Memo(self._vote)

    def detect(self, tokens: list[str], declared: str) -> str:
        """A fifth of the words will do for most texts, and looking a new word up is the dear part."""
        language, is_clear = self._likeliest(tokens[::5], declared)
        return language if is_clear else self._likeliest(tokens, declared)[0]

    def _likeliest(self, tokens: list[str], declared: str) -> tuple[str, bool]:
        votes = sum(map(self._votes.__getitem__, set(tokens)))

        def lane(name: str) -> int:
            return votes >> self._shifts[name] & (1 << _LANE_BITS) - 1

        common = packs.language(packs.COMMON_LANGUAGE).script
        script = max(
            self._by_script, key=lambda each: lane(each) / (_COMMON_SCRIPT_DISCOUNT if each == common else 1)
        )
        if not (words := lane(script)):
            return packs.COMMON_LANGUAGE, False

        def score(language: packs.Language) -> float:
            if language.is_main:  # templates declare it whatever their text is in
                return lane(language.code) + _HEAD_START + _HEAD_START_PER_WORD * words
            return lane(language.code) * (_DECLARED if language.code == declared else 1)

        best, *rivals = sorted(self._by_script[script], key=score, reverse=True)
        is_of_one_script = words >= _MOST * sum(map(lane, self._by_script))
        is_ahead = all(score(each) < _MOST * score(best) for each in rivals[:1])
        return best.code, is_of_one_script and is_ahead and lane(best.code) >= _ENOUGH_TO_TELL

    def _vote(self, token: str) -> int:
        plain = None if token.isalpha() else _PLAIN_WORD.fullmatch(token)
        word = plain[1] if plain else token
        if (script := script_of(word[0])) not in self._by_script:
            return 0
        words, runs, run = self._listed(script)
        votes = (1 << self._shifts[script]) + words.get(word, 0)
        if not word.isalpha():
            return votes
        if run:
            votes += sum(map(runs.__getitem__, run.findall(word)))
        for code, weight in WEIGHT.iter_unpack(b"".join(self._frequent.get(word, ()))):
            votes += weight << self._shifts[code.decode()]
        return votes

    def _read_lists(self, script: str) -> tuple[dict[str, int], dict[str, int], re.Pattern[str] | None]:
        words, runs = defaultdict[str, int](int), defaultdict[str, int](int)
        for language in self._by_script[script]:
            for word in language.words("detect/words"):
                words[word] += _LISTED_WORD << self._shifts[language.code]
            for run in language.words("detect/letters"):
                runs[run] += _LISTED_LETTERS << self._shifts[language.code]
        return words, runs, re.compile("|".join(sorted(runs, key=len, reverse=True))) if runs else None


_detector = cache(_Detector)


def detect_language(text: str, declared: str = "") -> str:
    """The ISO 639-1 code of the likeliest language that has a pack, or "" for a text with no letters.

    `declared` is the language that a page claims, such as "pt-BR".
    """
    sample = _sample(text)
    if len(text) > len(sample) and not _ENOUGH_WORDS.match(sample):
        sample = _sample(" ".join(_WORD.findall(text)))  # a table of figures, with a few words around it
    if not _WORD.search(sample):
        return ""
    unspaced = _UNSPACED_RUN.findall(sample, 0, _SLICE)
    if len(unspaced) * 4 > min(len(sample), _SLICE):  # there are no spaces to count words by
        syllables = script_of(min(unspaced))  # Japanese has its own beside the ideographs
        return packs.main_language("Cjk" if syllables == "Cjk" else "Hiragana").code
    return _detector().detect(fold(sample).split(), declared[:2].lower())


def _sample(text: str) -> str:
    if len(text) <= _SLICES * _SLICE:
        return text
    step = len(text) // _SLICES
    return " ".join(text[start : start + _SLICE] for start in range((step - _SLICE) // 2, len(text), step))
