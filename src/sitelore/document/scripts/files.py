"""Which of a page's script and JSON files may hold its text, the likeliest first."""

import re
from collections.abc import Iterable, Iterator

from sitelore import packs
from sitelore.document.links import absolute
from sitelore.document.urls import host_of, site_key
from sitelore.model.page import Page

_MAX_FILES = 30
_MAX_CHUNKS = 100
_KINDS = re.compile(r"\.(?:m?js|jsx|json)(?:\.download)?$")
_WORD = re.compile(r"[a-z]+")
# webpack spells its chunks as "js/" + (names[id] || id) + "." + {id: "hash"}[id] + ".chunk.js".
_CHUNKS = re.compile(
    r'"([\w/-]{0,60})"\+(?:\w+|\(+(\{[^{}]{0,5000}\})\)?\[\w+\]\|\|\w+\))'
    r'\+"([.-])"\+\(?(\{[^{}]+\})\)?\[\w+\]\+"([\w.]*\.js)"'
)
_PAIR = re.compile(r'([\w-]+)"?:"([^"]+)"')
_GATSBY_QUERIES = re.compile(r'"staticQueryHashes":\s*\[([^\]]*)')


def assembled_names(code: str) -> Iterator[str]:
    """The files whose names no literal holds whole."""
    for folder, named, dot, hashes, ending in _CHUNKS.findall(code) if '.js"' in code else ():
        names = dict(_PAIR.findall(named))
        for chunk, digest in _PAIR.findall(hashes)[:_MAX_CHUNKS]:
            yield f"{folder}{names.get(chunk, chunk)}{dot}{digest}{ending}"
    if queries := _GATSBY_QUERIES.search(code):
        yield from (f"page-data/sq/d/{digest}.json" for digest in re.findall(r"\d+", queries[1]))


def resolve(name: str, holder: str, base: str, loaded: list[str], language: str) -> str:
    """The URL of a file that the script at `holder` names, on a page that has `loaded` others."""
    name = name.replace("{{lng}}", language).replace("{{ns}}", "translation")  # i18next's blanks
    if name.startswith(".") and not name.endswith(".json"):  # an import; a fetch starts from the page
        return absolute(holder, name)
    folder, slash, _ = name.partition("/")
    for url in (holder, *loaded) if folder and slash else ():  # a bundler's paths start from its own root
        if (root := url.find(f"/{folder}/", len("https://"))) > 0:
            return f"{url[:root]}/{name}"
    return absolute(base, name)


def worth_reading(urls: Iterable[str], page: Page) -> list[str]:
    """The page's own that it lacks, but for the libraries that are known by name. The first win a tie."""
    read = dict(page.files)
    own = (url for url in urls if url not in read and "{" not in url and _is_own(url, page.url))
    ranked = {url: rank for url in own if (rank := _rank(url)) is not None}
    return sorted(ranked, key=ranked.__getitem__)[:_MAX_FILES]


def _is_own(url: str, page: str) -> bool:
    if not url.startswith(("http://", "https://")):
        return url.partition(":")[0] == page.partition(":")[0] == "file"
    return f".{host_of(site_key(url))}".endswith(f".{host_of(site_key(page))}")


def _rank(url: str) -> int | None:
    path = url.partition("?")[0].lower().split("/", 3)[-1]
    if not _KINDS.search(path):
        return None
    words = set(_WORD.findall(path))

    def has(label: str) -> bool:
        return not words.isdisjoint(packs.labelled("scripts/files", label, language=None))

    if has("contact"):
        return 0
    if has("library"):
        return None
    return 1 if has("entry") else 2 if path.endswith(".json") else 3
