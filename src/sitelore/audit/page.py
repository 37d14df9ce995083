"""Takes from one page what the audit of its site will need."""

import re
from collections.abc import Iterator
from itertools import compress, islice
from operator import attrgetter, not_

from sitelore import packs
from sitelore.audit.contact_links import digits_of, faulty_links
from sitelore.audit.json_ld import check_json_ld
from sitelore.audit.spam import hidden_spam, stuffed_line
from sitelore.audit.support import (
    MAX_TEXT,
    THIN_PAGE,
    absent,
    is_about_something_else,
    keyword_words,
    tag_words,
)
from sitelore.document.links import absolute
from sitelore.document.urls import page_key, site_key
from sitelore.language.detect import detect_language
from sitelore.language.legal_forms import without_form
from sitelore.language.phrasebook import phrasebook
from sitelore.language.spelling import fold
from sitelore.model.audit import PageAudit, Pointer
from sitelore.model.document import ROBOTS, ROBOTS_HEADER, Document, Zone

_MAX_POINTERS = 12
_MAX_URL = 500
_NOINDEX = re.compile(r"\bnoindex\b|(?:^|[,;]) ?none\b", re.IGNORECASE)
_REPLACED = ("keywords", "geo.placename", "geo.region", "geo.position", "icbm", "dc.title")
_LANGUAGE_FOLDER = 3  # letters: the home page may be /en/
_NO_LANGUAGE = "zxx"  # what many templates come with
_PIECES = 5  # of a text, in each of which the language is detected
_SHORTEST_LEAD, _LONGEST_LEAD = 60, 160
_SENTENCES = re.compile(rf".{{{_SHORTEST_LEAD},{_LONGEST_LEAD}}}(?<=\w{{5}})[.!](?= |$)")
_LONG_WORD = re.compile(r"[^\W\d]{5,7}")


def examine(document: Document) -> PageAudit:
    lines, text, hidden = document.lines, document.text, ("", "")
    flags = list(map(attrgetter("hidden"), document.blocks))
    if any(flags):
        lines = list(compress(lines, map(not_, flags)))
        text = "\n".join(lines)
        hidden = hidden_spam(document, text)
    raw, key = document.raw, page_key(document.url)
    broken, incomplete = check_json_ld(raw.json_ld, key) if raw.json_ld else ("", ())
    is_home = len(key) <= _LANGUAGE_FOLDER
    return PageAudit(
        missing_words=_missing_words(document, text),
        hidden_text=hidden[0],
        hidden_link=hidden[1],
        stuffed_text=stuffed_line(lines, document),
        pointers=_pointers(document),
        contact_links=faulty_links(document),
        noindex=_noindex(raw.meta),
        broken_json_ld=broken,
        incomplete_json_ld=incomplete,
        unprinted=tuple(dict.fromkeys(_unprinted(document))),
        wrong_language=_has_wrong_language(document, text),
        strange_description=_has_strange_description(document, text),
        lead=_lead(document) if is_home else "",
        old_tags=tuple(name for name in _REPLACED if name in raw.meta) if is_home else (),
    )


def _missing_words(document: Document, visible: str) -> tuple[str, ...]:
    declared, language = document.declared, document.language
    if not declared.keywords:
        return ()
    # A description is the author's claim too, so it counts only where scripts draw the rest.
    description = declared.description if len(visible) < THIN_PAGE else ""
    return absent(tag_words(declared.keywords, language), _shown(document, description, visible), language)


def _shown(document: Document, *texts: str) -> str:
    host = document.url.partition("//")[2].partition("/")[0]
    return fold("\n".join((document.declared.title, *(text[:MAX_TEXT] for text in texts), host)))


def _pointers(document: Document) -> tuple[Pointer, ...]:
    """Most pages name only themselves, and then nothing is kept."""
    named = [("hreflang" if hreflang else "canonical", url) for hreflang, url in document.raw.links]
    if shared := document.raw.meta.get("og:url"):
        named.append(("og:url", shared if shared.startswith("http") else absolute(document.url, shared)))
    others = [Pointer(tag, url.strip()[:_MAX_URL]) for tag, url in named if url and url != document.url]
    # One hreflang that names this site shows that the others are its sister sites.
    own = [Pointer("hreflang", document.url)] if others and ("hreflang", document.url) in named else []
    others.sort(key=lambda each: (each.tag == "hreflang", site_key(each.url) != site_key(document.url)))
    return tuple(dict.fromkeys(own + others))[:_MAX_POINTERS]


def _noindex(meta: dict[str, str]) -> str:
    tags = (name for name in ROBOTS if name in meta and _NOINDEX.search(meta[name]))
    if (name := next(tags, "")) == ROBOTS_HEADER:
        return f"X-Robots-Tag: {meta[name][:100]}"
    return name and f'<meta name="{name}" content="{meta[name][:100]}">'


def _unprinted(document: Document) -> Iterator[str]:
    text, language = document.text, document.language
    for entity in document.declared.entities:
        if not entity.is_owner or entity.type == "WebSite":
            continue
        if entity.phone and not re.search(r"\W{0,4}".join(digits_of(entity.phone)[-6:]), text):
            yield entity.phone
        if entity.name and entity.name not in document.declared.title and entity.name not in text:
            words = keyword_words(without_form(entity.name, language), language)
            if 2 * len(absent(words, _shown(document, text, *document.logos), language)) >= len(words):
                yield entity.name


def _has_wrong_language(document: Document, text: str) -> bool:
    """A page in two languages may declare either."""
    declared, real = re.split("[-_]", document.declared.language.strip().lower())[0], document.language
    if declared in ("", real) or not real or len(text) - document.scripted < THIN_PAGE:
        return False
    if not packs.language(declared).name:  # it cannot be detected, but a country's code is no language's
        is_code = len(declared) <= _LANGUAGE_FOLDER and declared != _NO_LANGUAGE
        return not is_code or declared.upper() in packs.language(real).countries[:1]
    step = max(len(text) // _PIECES, THIN_PAGE)
    pieces = (text[start : start + THIN_PAGE] for start in range(0, len(text) - THIN_PAGE + 1, step))
    found = [detect_language(piece, declared) for piece in pieces]
    return 4 * found.count(declared) < len(found) < 2 * found.count(real)


def _has_strange_description(document: Document, visible: str) -> bool:
    description = document.declared.description[:400]
    if not description or len(visible) - document.scripted < THIN_PAGE:
        return False
    # Most pages plainly have some of its words, and are spared the stemming.
    starts = _LONG_WORD.findall(description)
    enough = len(starts) // 3 + 1
    if len(list(islice(filter(visible.__contains__, starts), enough))) == enough:
        return False
    return is_about_something_else(description, _shown(document, visible), document.language)


def _lead(document: Document) -> str:
    """The first whole sentences of the page's body that would fill a description."""
    messages = phrasebook("audit/interface", document.language)
    for line, block in zip(document.lines, document.blocks, strict=True):
        is_prose = len(line) > _SHORTEST_LEAD and line[0].isupper() and not (block.hidden or block.is_link)
        found = is_prose and block.zone == Zone.MAIN and _SENTENCES.match(line)
        if found and not messages.labels(line[:400]):
            return found[0]
    return ""
