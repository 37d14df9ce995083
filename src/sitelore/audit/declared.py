"""The verdict on a keywords tag."""

from collections.abc import Sequence

from sitelore.audit.support import THIN_PAGE, Words, absent, is_supported, keyword_words, tag_words, weight
from sitelore.language.spelling import fold
from sitelore.model.audit import DeclaredKeywords, Verdict
from sitelore.model.facts import PageFacts
from sitelore.model.keywords import IN_DESCRIPTION

_BLANK_PAGE = 100
_LEAST_WORDS = 3
_SUPPORTED = 0.8  # of the keywords
_MISLEADING = 0.27  # of the words' weight
_MISLEADING_IF_THIN = 0.05


def judge_tags(pages: Sequence[PageFacts]) -> list[tuple[PageFacts, DeclaredKeywords]]:
    """Each page that has a tag, with the verdict. A tag may describe the whole site, so all pages back it."""
    tagged = [page for page in pages if page.declared.keywords]
    missing = _missing_everywhere(tagged, pages)
    verdicts: dict[tuple[str, ...], DeclaredKeywords] = {}
    for page in tagged:
        if page.declared.keywords not in verdicts:
            verdicts[page.declared.keywords] = _judge(page, missing)
    return [(page, verdicts[page.declared.keywords]) for page in tagged]


def _missing_everywhere(tagged: list[PageFacts], pages: Sequence[PageFacts]) -> set[str]:
    missing: Words = {}
    found: set[str] = set()
    for page in tagged:
        words = tag_words(page.declared.keywords, page.language)
        missing |= {key: words.get(key, key) for key in page.audit.missing_words}
        found |= words.keys() - page.audit.missing_words
    missing = {key: word for key, word in missing.items() if key not in found}
    if not missing or len(pages) == 1:
        return set(missing)
    return set(absent(missing, subjects_of(pages), tagged[0].language))


def subjects_of(pages: Sequence[PageFacts]) -> str:
    """What is kept of the pages' words, folded: their titles, and the main terms of their text."""
    terms = (pair for page in pages for pair in zip(page.terms.phrases, page.terms.blocks, strict=True))
    shown = [phrase for (phrase, _), blocks in terms if max(blocks, default=0) != IN_DESCRIPTION]
    return fold("\n".join([*(page.declared.title for page in pages), *shown]))


def _judge(page: PageFacts, missing: set[str]) -> DeclaredKeywords:
    supported: list[str] = []
    unsupported: list[str] = []
    for keyword in page.declared.keywords:
        (supported if is_supported(keyword, page.language, missing) else unsupported).append(keyword)
    share = len(supported) / len(page.declared.keywords)
    verdict: Verdict = "supported" if share >= _SUPPORTED else "partial"
    if share < 1 / 3 and _is_about_something_else(page, missing):
        verdict = "misleading"
    return DeclaredKeywords(verdict=verdict, supported=supported, unsupported=unsupported)


def _is_about_something_else(page: PageFacts, missing: set[str]) -> bool:
    declared, language = page.declared, page.language
    shown = page.length + len(declared.title) + len(declared.description)
    if shown < _BLANK_PAGE or len(tag_words(declared.keywords, language)) < _LEAST_WORDS:
        return False
    # A word counts once for each keyword that has it: the one that the author repeats is the subject.
    words = [pair for keyword in declared.keywords for pair in keyword_words(keyword, language).items()]
    total = sum(weight(key, word, language) for key, word in words)
    found = sum(weight(key, word, language) for key, word in words if key not in missing)
    return found < total * (_MISLEADING_IF_THIN if page.length < THIN_PAGE else _MISLEADING)
