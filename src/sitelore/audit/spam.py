"""Finds on a page what is written for search engines and not for readers."""

from collections import Counter

from sitelore.audit.support import MAX_TEXT, absent, keyword_words, shorten, tag_words
from sitelore.document.layout import tidy, unescape
from sitelore.document.urls import site_key
from sitelore.language.phrasebook import phrasebook
from sitelore.language.spelling import fold
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import stop_words
from sitelore.language.tokens import folded_words
from sitelore.model.document import Document
from sitelore.owner.social import find_profiles

_PASSAGE = 600  # characters of a line that are looked at
_LONG_LINE, _LONG_LINES = 160, 5
_STUFFED_REPEATS, _STUFFED_DENSITY = 10, 0.25
_HIDDEN_REPEATS, _HIDDEN_DENSITY = 4, 0.2
_HIDDEN_LINES = 40
_LEAST_HIDDEN_WORDS = 4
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


def stuffed_line(lines: list[str], language: str) -> str:
    for line in sorted([line for line in lines if len(line) > _LONG_LINE], key=len)[-_LONG_LINES:]:
        pieces = line[:_PASSAGE].replace(",", " ").split()
        is_numbered = 3 * sum(map(str.isdigit, pieces)) > len(pieces)  # "Room 1, Room 2" is a plain list
        is_repetitive = len(set(pieces)) < 0.7 * len(pieces) and not is_numbered
        if is_repetitive and _repeats(line, language, _STUFFED_REPEATS, _STUFFED_DENSITY):
            return shorten(line)
    return ""


def hidden_spam(document: Document, hidden: list[str], visible: str) -> tuple[str, str]:
    """A quote, and the other site that it links to, if any.

    Carts, notices, slides and copies for phones are hidden too, so the text must also read as spam.
    """
    language = document.language
    messages = phrasebook("audit/interface", language)
    unseen = [line[:_PASSAGE] for line in hidden[:_HIDDEN_LINES] if line not in visible]
    lines = [line for line in unseen if not messages.labels(line)]
    if len(folded_words(" ".join(lines))) < _LEAST_HIDDEN_WORDS:
        return "", ""
    shown = fold(visible[:MAX_TEXT])
    declared = tag_words(document.declared.keywords, language)

    def strange(text: str) -> tuple[set[str], bool]:
        """The words that the visible text lacks, and whether they are most."""
        words = keyword_words(text, language)
        missing = set(absent(words, shown, language))
        return missing, len(missing) >= max(2, _OFF_TOPIC * len(words))

    for href, label in _links_elsewhere(document) if len(lines) == len(unseen) else ():
        holder = next((line for line in lines if label in line), "")
        other = site_key(href)
        is_credit = holder.count(" ") < _HEAP_WORDS and other.partition(".")[0] in fold(holder).split()
        if holder and not is_credit and label not in visible and strange(label)[1] and strange(holder)[1]:
            return shorten(holder), other
    for line in lines:
        if _repeats(line, language, _HIDDEN_REPEATS, _HIDDEN_DENSITY):
            return shorten(line), ""
        if _is_heap(line, language):
            missing, is_off_topic = strange(line)
            if len(missing & declared.keys()) >= 3 or (is_off_topic and line.count(",") >= _HEAP_COMMAS):
                return shorten(line), ""
    return "", ""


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
