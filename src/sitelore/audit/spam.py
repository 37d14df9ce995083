"""Finds on a page what is written for search engines and not for readers."""

from collections import Counter
from itertools import groupby

from sitelore.audit.support import MAX_TEXT, absent, keyword_words, shorten, tag_words
from sitelore.document.layout import tidy, unescape
from sitelore.document.urls import site_key
from sitelore.language.phrasebook import phrasebook
from sitelore.language.spelling import fold
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import stop_words
from sitelore.language.tokens import folded_words
from sitelore.model.document import Document
from sitelore.model.facts import both_ends
from sitelore.owner.social import find_profiles

_PASSAGE = 600  # characters of a line that are looked at
_LONG_LINE, _LONG_LINES = 160, 5
_STUFFED_REPEATS, _STUFFED_DENSITY = 10, 0.25
_HIDDEN_REPEATS, _HIDDEN_DENSITY = 4, 0.2
_HIDDEN_LINES = 40
_LINK_FARM = 3  # other sites that one hidden line links to
_HEAP_WORDS, _HEAP_COMMAS = 8, 3
_FEW_FUNCTION_WORDS = 0.12  # prose has twice as many, or more
_OFF_TOPIC = 0.7  # the part of its words that the visible text lacks


def most_repeated(words: list[str], language: str) -> tuple[str, int]:
    """Of the words that are not function words, the one whose forms occur most, and how often."""
    stop = stop_words(language)
    telling = [word for word in words if len(word) > 2 and word not in stop and word.isalpha()]
    keys = [stem(word, language) for word in telling]
    for key, count in Counter(keys).most_common(1):
        return telling[keys.index(key)], count
    return "", 0


def stuffed_line(lines: list[str], document: Document) -> str:
    for line in sorted([line for line in lines if len(line) > _LONG_LINE], key=len)[-_LONG_LINES:]:
        pieces = line[:_PASSAGE].replace(",", " ").split()
        is_numbered = 3 * sum(map(str.isdigit, pieces)) > len(pieces)  # "Room 1, Room 2" is a plain list
        is_repetitive = len(set(pieces)) < 0.7 * len(pieces) and not is_numbered
        if is_repetitive and _repeats(line, document.language, _STUFFED_REPEATS, _STUFFED_DENSITY):
            labels = {tidy(unescape(text)) for _, text in document.raw.anchors}
            if 2 * sum(len(label) for label in labels if label in line) < len(line):  # or it is a menu
                return shorten(line)
    return ""


def hidden_spam(document: Document, visible: str) -> tuple[str, str]:
    """A quote, and the other site that it links to, if any.

    Carts, notices, slides and copies for phones are hidden too, so the text must also read as spam.
    """
    language = document.language
    messages = phrasebook("audit/interface", language)
    lines: list[str] = []
    apart: list[str] = []  # from any message, whose link may stand on a line of its own
    for passage in _hidden_passages(document):
        unseen = [line[:_PASSAGE] for line in passage if " " in line and line not in visible]
        lines += (plain := [line for line in unseen if not messages.labels(line)])
        apart += plain if plain == unseen else ()
    if not lines:
        return "", ""
    shown = fold(visible[:MAX_TEXT])
    declared = tag_words(document.declared.keywords, language)

    def strange(text: str) -> tuple[set[str], bool]:
        """The words that the visible text lacks, and whether they are most."""
        words = keyword_words(text, language)
        missing = set(absent(words, shown, language))
        return missing, len(missing) >= max(2, _OFF_TOPIC * len(words))

    links = _links_elsewhere(document) if apart else []
    for line in apart:
        held = {site_key(href): label for href, label in links if label in line and label not in visible}
        for other, label in held.items():
            is_credit = line.count(" ") < _HEAP_WORDS and other.partition(".")[0] in folded_words(line)
            if not is_credit and (len(held) >= _LINK_FARM or strange(label)[1]) and strange(line)[1]:
                return shorten(line), other
    for line in lines:
        if _repeats(line, language, _HIDDEN_REPEATS, _HIDDEN_DENSITY):
            return shorten(line), ""
        if _is_heap(line, language):
            missing, is_off_topic = strange(line)
            if len(missing & declared.keys()) >= 3 or (is_off_topic and line.count(",") >= _HEAP_COMMAS):
                return shorten(line), ""
    return "", ""


def _hidden_passages(document: Document) -> list[list[str]]:
    """The runs of hidden lines. Spam is put in at the very start of a page, or at its very end."""
    numbers = both_ends([n for n, block in enumerate(document.blocks) if block.hidden], _HIDDEN_LINES)
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[document.lines[number] for _, number in run] for _, run in runs]


def _links_elsewhere(document: Document) -> list[tuple[str, str]]:
    outside = {href for href in document.outside if href.startswith("http")}
    anchors = ((unescape(href), tidy(unescape(text))) for href, text in document.raw.anchors)
    return [(href, text) for href, text in anchors if text and href in outside and not find_profiles([href])]


def _repeats(text: str, language: str, least: int, density: float) -> bool:
    words = folded_words(text[:_PASSAGE])
    return len(words) >= least and most_repeated(words, language)[1] >= max(least, density * len(words))


def _is_heap(line: str, language: str) -> bool:
    """Whether the line is search phrases side by side, and not sentences."""
    words = [word for word in folded_words(line) if word.isalpha()]
    function_words = sum(map(stop_words(language).__contains__, words))
    is_sentence = ". " in line or line.endswith((".", "!", "?"))
    return len(words) >= _HEAP_WORDS and function_words < _FEW_FUNCTION_WORDS * len(words) and not is_sentence
