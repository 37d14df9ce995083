"""Chooses the owner's usual name and its legal name, each by a linear scorer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from zlib import crc32

from msgspec import Struct, field

from sitelore import packs
from sitelore.document.urls import host_of
from sitelore.keywords import trade_words
from sitelore.language.legal_forms import mentions, without_form
from sitelore.language.lexicon import lexicon
from sitelore.language.spelling import fold
from sitelore.location.roles import OWNER_ROLES, PageRole
from sitelore.location.site import Site, Source
from sitelore.location.surroundings import all_cues
from sitelore.model.evidence import Evidence
from sitelore.model.facts import PageFacts
from sitelore.owner.clues import OTHERS
from sitelore.owner.spelling import (
    closed,
    ends_in_place,
    is_stock,
    mail_domain,
    name_key,
    names_town,
    parts_of,
    pieces_of,
    quoted_in,
    sound_of,
    tidy_name,
    vocabulary,
    words_of,
)
from sitelore.scoring import Scorer, chances, read_scorers

WEIGHTS = Path(__file__).with_name("weights.toml")
LIKELY = 0.45  # the least chance of an answer
_FAINT = 0.005  # a lesser chance is not worth a comparison
_MAX_EVIDENCE = 4
_WORDS_TRIED = 12
_COMMON = 35  # tenths of Zipf frequency
_DOMAIN = re.compile(r"(?:www\.)?([\w-]+)(?:\.[\w-]+)*\.[^\W\d_]{2,6}", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"@|://|\d{3}[ )-]+\d\d|\.(?:png|jpe?g|svg|gif|webp|html?|php)\b", re.IGNORECASE)
_SELF_DESCRIBING = (PageRole.HOME, PageRole.ABOUT, PageRole.PRIVACY, *OWNER_ROLES)
_NUMBER_LINES = 4  # between a name and its company number


class Candidate(Struct):
    words: str  # as `words_of` gives them
    spellings: Counter[str] = field(default_factory=Counter)
    features: dict[str, float] = {}
    sources: dict[str, Source] = {}  # one of each kind

    @property
    def name(self) -> str:
        """The commonest spelling, and one in mixed case if there is any."""
        return max(
            self.spellings, key=lambda name: (not (name.isupper() or name.islower()), self.spellings[name])
        )

    @property
    def evidence(self) -> list[Evidence]:
        return [source.evidence() for source in self.sources.values()][:_MAX_EVIDENCE]


def usual_name(site: Site) -> tuple[str | None, list[Evidence]]:
    best = choose(name_candidates(site), read_scorers(WEIGHTS)["name"])
    return (best.name, best.evidence) if best else (None, [])


def legal_name(site: Site, name: str | None) -> tuple[str | None, list[Evidence]]:
    best = choose(legal_candidates(site, name), read_scorers(WEIGHTS)["legal_name"])
    return (best.name, best.evidence) if best else (None, [])


def choose(candidates: list[Candidate], scorer: Scorer) -> Candidate | None:
    """The best one, if it is likely enough with its longer, shorter and transliterated forms counted in."""
    if not candidates:
        return None
    rivals = list(zip(chances([scorer.score(each.features) for each in candidates]), candidates, strict=True))
    _, best = max(rivals, key=lambda rival: rival[0])
    support = sum(chance for chance, each in rivals if chance > _FAINT and _are_akin(each.words, best.words))
    return best if support >= LIKELY else None


def _are_akin(one: str, other: str) -> bool:
    return one in other or other in one or sound_of(one) == sound_of(other)


def name_candidates(site: Site) -> list[Candidate]:
    language, handles = site.language, _handles(site)
    candidates: dict[str, Candidate] = {}
    texts: defaultdict[str, str] = defaultdict(str)  # by kind of source, all its words

    def add(name: str, source: Source, feature: str = "") -> None:
        words = words_of(name)
        if len(words) > 3 and not is_stock(words, language) and not _NOT_A_NAME.search(name):
            candidate = candidates.setdefault(words.replace(" ", ""), Candidate(words))
            candidate.spellings[name] += 1
            candidate.sources.setdefault(source.kind, source)
            if feature:
                candidate.features[feature] = 1

    for source in _sources(site):
        kind = source.kind.replace(" ", "_")
        parts = _parts(source, language)
        texts[kind] += "|".join(map(words_of, parts))
        if kind in ("top", "description"):  # too loose to propose a name, they only bear one out
            continue
        for position, part in enumerate(parts):
            add(part, source, f"is_{kind}")
            if kind == "title" and not position:
                add(part, source, "leads_title" if parts[1:] else "whole_title")
            if " " in part and kind != "prose":
                for piece in (*pieces_of(part, language), _spelling_of(handles, part, language)):
                    add(piece, source)
                for quoted in quoted_in(part, language):
                    add(quoted, source, "quoted")

    titles = [words_of(title) for title in {page.declared.title for page, _ in site.pages} if title]
    lines = [{block.hash for block in page.blocks} for page, _ in site.pages[:2]]
    rivals = []
    for candidate in candidates.values():
        words, features = candidate.words, candidate.features
        holders = [kind for kind, text in texts.items() if words in text]
        if holders == ["prose"] and sound_of(candidate.name) not in handles:
            continue  # most of a page's capitalised words are no names at all
        name = candidate.name
        features["only_a_piece"] = not features
        features.update({f"in_{kind}": 1 for kind in holders})
        if len(titles) > 1:
            repeats = sum(words in title for title in titles) - 1
            features["share_of_titles"] = max(repeats, 0) / (len(titles) - 1)
        features["own_line"] = all(crc32(name.encode()) in hashes for hashes in lines)
        features["one_source"] = len(holders) == 1
        features.update(_shape(name, handles, language))
        rivals.append(candidate)
    return rivals


def _parts(source: Source, language: str) -> tuple[str, ...]:
    if source.kind in ("description", "top", "titles"):
        return (source.quote,)
    if source.kind in ("legal name", "firm", "prose"):
        return (tidy_name(source.quote, language),)
    return parts_of(source.quote, language, source.kind in ("copyright", "credit"))


def _sources(site: Site) -> Iterator[Source]:
    """Each distinct text that may name the owner, the weightier kinds first."""
    home, seen = site.home, set()
    for kind, text, page in _texts(site):
        if text and (kind, text) not in seen:
            seen.add((kind, text))
            yield Source(kind, text, page)
    yield Source("description", home.declared.description[:200], home)


def _texts(site: Site) -> Iterator[tuple[str, str, PageFacts]]:
    yield "title", site.home.declared.title[:200], site.home
    for page, role in site.pages:
        if role in _SELF_DESCRIBING:
            yield "site name", page.declared.site_name[:200], page
            for entity in page.declared.entities:
                if entity.is_owner and entity.type != "Place":
                    yield "site name" if entity.type == "WebSite" else "markup", entity.name, page
            yield from ((mention.source, mention.text, page) for mention in page.owner.mentions)
            for position, (name, block) in enumerate(_firms(site, page)):
                is_claimed = (role in OWNER_ROLES and not position) or site.in_frame(page, block)
                if is_claimed or position < 2:
                    yield "legal name" if is_claimed else "firm", name, page
    inner = {page.declared.title: page for page, _ in site.pages}
    parts = [
        (part, page) for title, page in inner.items() for part in set(parts_of(title[:200], site.language))
    ]
    counts = Counter(part for part, _ in parts)
    yield from (
        ("titles", part, page) for part, page in sorted(parts, key=lambda each: each[0]) if counts[part] > 1
    )


def is_stranger(site: Site, page: PageFacts, firm: str) -> bool:
    """Whether its label or its own name shows a firm to be someone else, such as the bank."""
    return (firm in page.owner.strangers or _names_a_service(firm, site.language)) and not site.is_named_in(
        firm
    )


@lru_cache(maxsize=1024)
def _names_a_service(firm: str, language: str) -> bool:
    return bool(all_cues(firm, language) & OTHERS) or mentions(firm, "bank", language)


def _firms(site: Site, page: PageFacts) -> list[tuple[str, int]]:
    return [(name, block) for name, block in page.clues.organisations if not is_stranger(site, page, name)]


def _handles(site: Site) -> set[str]:
    """How the host, the mail domains and the social accounts spell the name."""
    labels = [*host_of(site.name).split(".")[:-1], site.name.partition("/")[2]]
    labels += [mail_domain(code.value) for code in site.home.clues.codes if code.kind == "email"]
    labels += [url.rpartition("/")[2] for url in site.home.owner.social]
    return {sound for label in labels if len(sound := sound_of(label)) > 2}


def _spelling_of(handles: set[str], part: str, language: str) -> str:
    """The run of words that a handle spells, if there is one."""
    words = part.split()[:_WORDS_TRIED]
    sounds = list(map(sound_of, words))
    whole = "".join(sounds)
    for handle in sorted(handles):
        for start in range(len(words)) if handle in whole else ():
            for end, run in enumerate(accumulate(sounds[start:]), start + 1):
                if run == handle and sounds[start]:
                    return tidy_name(" ".join(words[start:end]), language)
    return ""


def _shape(name: str, handles: set[str], language: str) -> dict[str, float]:
    known, trades = lexicon(language), trade_words.vocabulary(language)
    pronouns = packs.language(language).words("stop/pronouns")
    domain = _DOMAIN.fullmatch(name)
    sound = sound_of(domain[1] if domain else name)
    written, folded = name.split(), fold(name).split()
    return {
        "spells_host": sound in handles,
        "shares_host": len(sound) > 3 and any(sound in each or each in sound for each in handles),
        "domain": domain is not None,
        "words_over_three": min(max(len(written) - 3, 0), 6),
        "one_word": len(written) == 1,
        "lower_case_words": min(sum(word.islower() for word in written), 4),
        "starts_in_lower_case": written[0].islower() and not domain,
        "starts_with_kind": vocabulary(language).kind.match(fold(name)) is not None,
        "institution": len(written) > 1
        and written[0] in packs.labelled("owner/forms", "institution", language=language),
        "has_comma": "," in name or "(" in name,
        "ends_in_place": ends_in_place(name),
        "starts_with_pronoun": len(written) > 1 and folded[0] in pronouns,
        "only_trade_words": len(written) < 3 and all(map(trades.tiers, folded)),
        "place": len(written) < 3 and names_town(name, language),
        "coined_word": any(not known.find(word) for word in folded[:4] if word.isalpha()),
        "common_word": len(written) == 1 and (known.find(fold(name)) or (None, 0))[1] >= _COMMON,
        "each_word_capital": len(written) > 1 and all(word[0].isupper() for word in written),
    }


def legal_candidates(site: Site, name: str | None) -> list[Candidate]:
    language, usual = site.language, words_of(name or "")
    candidates: dict[str, Candidate] = {}
    pages: Counter[str] = Counter()

    def add(written: str, source: Source, features: dict[str, bool]) -> str:
        key = name_key(written, language)
        candidate = candidates.setdefault(key, Candidate(words_of(without_form(written, language))))
        candidate.spellings[closed(written)] += 1
        candidate.sources.setdefault(source.page.url, source)
        candidate.features.update({feature: 1 for feature, holds in features.items() if holds})
        return key

    for page, role in site.pages:
        firms = _firms(site, page)
        numbers = [code.block for code in page.clues.codes if code.kind not in ("phone", "email")]
        notices = "".join(each.text for each in page.owner.mentions if each.source == "copyright")
        holders = "".join(map(words_of, parts_of(notices, language, True))) if firms else ""
        keys = set()
        for position, (written, block) in enumerate(firms):
            features = {
                "in_frame": site.in_frame(page, block),
                "first_on_contact_page": role in OWNER_ROLES and not position,
                "first_on_own_page": role in _SELF_DESCRIBING and not position,
                "in_copyright": words_of(without_form(written, language)) in holders,
                "beside_number": any(0 <= number - block <= _NUMBER_LINES for number in numbers),
            }
            keys.add(add(written, Source("legal name", written, page), features))
        pages.update(keys)
        for entity in page.declared.entities:
            if entity.legal_name and entity.is_owner and role in _SELF_DESCRIBING:
                add(entity.legal_name, Source("markup", entity.legal_name, page), {"in_markup": True})
    for key, candidate in candidates.items():
        candidate.features.update(
            is_usual_name=candidate.words == usual,
            shares_usual_name=name is not None and (usual in candidate.words or candidate.words in usual),
            in_titles=site.is_named_in(candidate.words),
            share_of_pages=pages[key] / len(site.pages),
        )
    return [each for each in candidates.values() if each.words.strip() and not is_stock(each.words, language)]
