"""Takes from one page's text what the audit of its site will need."""

from collections import Counter
from itertools import compress
from operator import attrgetter, not_

from sitelore.audit.declared import THIN_PAGE
from sitelore.audit.support import absent, keyword_words, tag_words
from sitelore.language.spelling import fold
from sitelore.language.stemmer import stem
from sitelore.language.stopwords import stop_words
from sitelore.language.tokens import folded_words
from sitelore.model.audit import PageAudit
from sitelore.model.document import Document, Zone

_MAX_TEXT = 200_000
_QUOTE = 200
_PASSAGE = 600  # characters of a line that are looked at
_LONG_LINE, _LONG_LINES = 160, 5
_STUFFED_REPEATS, _STUFFED_DENSITY = 8, 0.18
_HIDDEN_REPEATS, _HIDDEN_DENSITY = 3, 0.12
_LEAST_HIDDEN_WORDS = 4
_FEW_FUNCTION_WORDS = 0.12  # prose has twice as many, or more
_OFF_TOPIC_LINKS, _OFF_TOPIC_PROSE = 0.7, 0.85  # the part of its words that the visible text lacks
_PROSE_WORDS = 15


def examine(document: Document) -> PageAudit:
    lines, text, hidden_text = document.lines, document.text, ""
    hidden = list(map(attrgetter("hidden"), document.blocks))
    if any(hidden):
        lines = list(compress(lines, map(not_, hidden)))
        text = "\n".join(lines)
        hidden_text = _hidden_spam(document, hidden, lines)
    return PageAudit(_missing_words(document, text), hidden_text, _stuffed_line(lines, document.language))


def most_repeated(words: list[str], language: str) -> tuple[str, int]:
    """Of the words that are not function words, the one whose forms occur most, and how often."""
    stop = stop_words(language)
    telling = [word for word in words if len(word) > 2 and word not in stop and word.isalpha()]
    keys = [stem(word, language) for word in telling]
    for key, count in Counter(keys).most_common(1):
        return telling[keys.index(key)], count
    return "", 0


def shorten(text: str) -> str:
    return text if len(text) <= _QUOTE else f"{text[:_QUOTE].rsplit(' ', 1)[0]}…"


def _missing_words(document: Document, visible: str) -> tuple[str, ...]:
    declared, language = document.declared, document.language
    if not declared.keywords:
        return ()
    # A description is the author's claim too, so it counts only where scripts draw the rest.
    description = declared.description if len(visible) < THIN_PAGE else ""
    host = document.url.partition("//")[2].partition("/")[0]
    text = fold(f"{declared.title}\n{description}\n{visible[:_MAX_TEXT]}\n{host}")
    return absent(tag_words(declared.keywords, language), text, language)


def _stuffed_line(lines: list[str], language: str) -> str:
    for line in sorted([line for line in lines if len(line) > _LONG_LINE], key=len)[-_LONG_LINES:]:
        pieces = line[:_PASSAGE].replace(",", " ").split()
        if len(set(pieces)) < 0.7 * len(pieces) and _repeats(
            line, language, _STUFFED_REPEATS, _STUFFED_DENSITY
        ):
            return shorten(line)
    return ""


def _repeats(text: str, language: str, least: int, density: float) -> bool:
    words = folded_words(text[:_PASSAGE])
    return most_repeated(words, language)[1] >= max(least, density * len(words))


def _hidden_spam(document: Document, hidden: list[bool], visible: list[str]) -> str:
    """Slides, thank-you notes and copies for phones are hidden too, so the text must also read as spam."""
    language, shown = document.language, set(visible)
    pairs = compress(zip(document.lines, document.blocks, strict=True), hidden)
    zones = {line: block.zone for line, block in pairs if line not in shown}
    text = " ".join(zones)[:_PASSAGE]
    words = folded_words(text)
    if len(words) < _LEAST_HIDDEN_WORDS:
        return ""
    telling = keyword_words(text, language)
    unseen = set(absent(telling, fold("\n".join(visible)[:_MAX_TEXT]), language))
    is_heap = any(_is_heap(line, language) for line in list(zones)[:20])
    are_links = Zone.MENU in zones.values() and any(href.startswith("http") for href in document.outside)
    strangeness = len(unseen) / len(telling)
    is_foreign = (are_links and strangeness >= _OFF_TOPIC_LINKS) or (
        len(telling) >= _PROSE_WORDS and strangeness >= _OFF_TOPIC_PROSE
    )
    backs_the_tag = len(unseen & tag_words(document.declared.keywords, language).keys()) >= 3
    is_stuffed = _repeats(text, language, _HIDDEN_REPEATS, _HIDDEN_DENSITY)
    return shorten(text) if is_heap or is_foreign or backs_the_tag or is_stuffed else ""


def _is_heap(line: str, language: str) -> bool:
    """Whether the line is search phrases side by side, and not sentences."""
    words = [word for word in folded_words(line[:_PASSAGE]) if word.isalpha()]
    function_words = sum(map(stop_words(language).__contains__, words))
    is_sentence = ". " in line or line.endswith((".", "!", "?"))
    return len(words) >= 8 and function_words < _FEW_FUNCTION_WORDS * len(words) and not is_sentence
