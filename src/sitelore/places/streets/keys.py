"""One key for all the spellings of a street's name, and one for those of a house's number."""

import re
from functools import lru_cache
from typing import NamedTuple

from sitelore.language.spelling import mend_lookalikes
from sitelore.places.names import name_key
from sitelore.places.streets.vocabulary import Vocabulary, vocabulary

_PIECE = re.compile(r"\d+|[^\W\d_]+|(?<=\d)\s*[-/\\‐‑–—]\s*(?=\d)|(?<=[^\W\d_])/(?=\d)")
_CAPITAL_INSIDE = re.compile("(?<=[а-я])(?=[А-Я])")  # "литА"
_UMLAUT = re.compile("(?<=[aou])e")  # "Müller" and "Mueller" meet at "muller"
_LOOKALIKE = "б"  # a Cyrillic letter, beside which Latin ones are mended


class Street(NamedTuple):
    name: str  # the words that everyone writes, sorted
    kind: str  # its type words in full; "" for none
    initial: str  # of the given name, if it is named after a person


@lru_cache(maxsize=1 << 16)
def street_key(written: str, street_type: str = "", country: str = "") -> Street:
    lists = vocabulary(country)
    words = _words(written, lists)
    kinds = {lists.types[word] for word in (*words, name_key(street_type)) if word in lists.types}
    words = [word for word in words if word not in lists.types]
    if not words and kinds:  # "Court Street", "Набережная улица"
        words = [max(kinds, key=lists.type_order.index)]
        kinds -= set(words)
    words = [word for word in words if word not in lists.silent] or words
    initials = [word for word in words if _is_given_name(word, words, lists)]
    if len(initials) == len(words):  # "улица Розы"
        initials = []
    name = sorted(_plain(word, lists) for word in words if word not in initials)
    return Street(" ".join(name), " ".join(sorted(kinds)), initials[0][0] if initials else "")


def house_key(written: str, country: str = "") -> str:
    """The number with its letter and building: "21ак2" for "д. 21-А, корп. 2"."""
    lists = vocabulary(country)
    pieces = _PIECE.findall(_CAPITAL_INSIDE.sub(" ", written).lower())
    key: list[str] = []
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=False):
        if piece.isdigit():
            key.append(" " * bool(key and key[-1].isdigit()) + (piece.lstrip("0") or "0"))
        elif not piece.isalpha():
            key.append("/" if piece.strip() in "/\\" else "-")
        elif (
            piece in lists.house_signs
            and (following or lists.house_signs[piece])
            and not (len(piece) == 1 and _is_letter(piece, key, lists))
        ):
            key.append(lists.house_signs[piece])
        else:
            key.append(piece)
    return mend_lookalikes(_LOOKALIKE + "".join(key).upper())[1:].lower()


def _is_letter(piece: str, before: list[str], lists: Vocabulary) -> bool:
    """The "д" of "5д к2" is the house's letter, and no word for "house"."""
    return bool(before) and not lists.house_signs[piece]


def _words(written: str, lists: Vocabulary) -> list[str]:
    written = lists.elided.sub("", written)
    text = lists.hyphenated_type.sub(
        lambda found: lists.hyphenated_types[found[0]], name_key(written.replace("'", "").replace("’", ""))
    )
    text = lists.fused_ordinal.sub(" ", lists.ordinal.sub("", text))
    words = lists.suffix.sub(r" \1", lists.prefix.sub(r"\1", text)).split()
    for at, word in enumerate(words[:-1]):
        follows = words[at + 1]
        if word in lists.openings and follows not in lists.types and follows not in lists.words:
            words[at] = lists.openings[word]
    return words


def _is_given_name(word: str, words: list[str], lists: Vocabulary) -> bool:
    if len(word) > 1 or word.isascii():
        return word in lists.given_names
    return not (word in lists.words and any(other.endswith(lists.adjective_endings) for other in words))


def _plain(word: str, lists: Vocabulary) -> str:
    """The word in full. An adjective gets one ending for all the cases of its gender."""
    if full := lists.words.get(word):
        word = full
    for size in (3, 2):
        if len(word) > size + 2 and (ending := lists.endings.get(word[-size:])):
            root = word[:-size]
            # "Б." tells no gender, so Большая and Большой are one.
            return lists.words.get(root, root + ending)
    return _UMLAUT.sub("", word)
