"""Parses a page, once."""

import re
from collections import defaultdict

from resiliparse.parse.html import ElementNode

from sitelore.document.encoding import decode
from sitelore.document.layout import lay_out, parse_html, tidy
from sitelore.document.links import absolute, sort_links, with_queries_as_sent
from sitelore.document.maps import as_point, map_points
from sitelore.document.markup import find_entities
from sitelore.document.scripts import read_scripts
from sitelore.document.urls import page_key
from sitelore.document.visibility import hidden_elements
from sitelore.language.detect import detect_language
from sitelore.model.document import RENDERED, ROBOTS, Declared, Document, Entity, Link, RawTags, Scripted
from sitelore.model.page import Page

_MAX_TAG_LENGTH = 5000
_REFRESH_TARGET = re.compile(r"""url\s*=\s*['"]?([^'"]+)""", re.IGNORECASE)
_SHORT_TEXT = 200
_TAGS = "meta[content], link[rel=canonical], base, iframe, script[type*='ld+json']"
_CODE = "script:not([type*='ld+json'])"
_OLD_TAGS = "area, frame"  # a page that is an image map or a frameset has few other links
_FEW_LINKS = 10
_LOGOS = "[class*=logo i], [id*=logo i], img[src*=logo i], [class*=brand], [rel=home]"
_MAX_LOGOS = 4  # later ones are partners'
_MAX_LOGO_TEXT = 120
_LANGUAGE_FOLDER = 3  # letters: the home page may be /en/
_CREDITS = ("author", "copyright", "publisher", "application-name", "apple-mobile-web-app-title")
_META_NAMES = {
    *_CREDITS,
    *("description", "keywords", "refresh", "og:description", "og:site_name", "og:url"),
    *("geo.placename", "geo.position", "geo.region", "icbm"),
    *(*ROBOTS, "dc.title"),
}


def parse(page: Page, *, find_hidden: bool = True) -> Document:
    """Without `find_hidden`, which only keywords and the audit need, no block is marked as hidden."""
    html = decode(page.html)
    tree = parse_html(html)
    root = tree.document.document_element if tree.document else None
    assert root is not None  # the parser makes one even of no input
    tags: defaultdict[str, list[ElementNode]] = defaultdict(list)

    def collect(selector: str) -> None:
        for element in root.query_selector_all(selector)[:]:
            tags[element.tag or ""].append(element)

    def values(name: str, attribute: str) -> list[str]:
        return [value for element in tags[name] if (value := element.getattr(attribute))]

    collect(_TAGS + (", link[hreflang][rel=alternate]" if "hreflang" in html else ""))
    meta = _meta_values(tags["meta"])
    json_ld = [script.text or "" for script in tags["script"]]
    entities = find_entities(tree, html, json_ld)
    is_home = len(page_key(page.url)) <= _LANGUAGE_FOLDER
    logos = _logos(root) if is_home else []
    layout = lay_out(tree, hidden_elements(tree.body, html) if find_hidden and tree.body else [])
    if len(layout.anchors) < _FEW_LINKS:
        collect(_OLD_TAGS)
    base = next((absolute(page.url, href) for href in values("base", "href")), "") or page.url
    text = shown = "\n".join(layout.lines)
    has_scripts = bool(root.query_selector(_CODE)) if json_ld else "<script" in html or "<SCRIPT" in html
    has_scripts &= not root.hasattr(RENDERED)
    scripted = read_scripts(page, root, base, shown, is_home) if has_scripts else Scripted()
    if scripted.lines:
        layout.lines += scripted.lines
        layout.blocks += scripted.lines.values()
        text = "\n".join(layout.lines)
    unnamed = [(href, "") for href in (*values("area", "href"), *scripted.links)]
    links, outside = sort_links(page.url, base, layout.anchors + unnamed)
    forwards = values("frame", "src") + _REFRESH_TARGET.findall(meta.get("refresh", ""))
    links += [Link(url, "", forwards=True) for href in forwards if (url := absolute(base, href))]
    outside += values("iframe", "src") + values("iframe", "data-src")

    title = tidy(tree.title or "")[:_MAX_TAG_LENGTH]
    related = [(tag.getattr("hreflang") or "", _whole(base, tag.getattr("href"))) for tag in tags["link"]]
    canonicals = (url for hreflang, url in related if url and not hreflang)
    canonical = next(canonicals, _whole(base, meta.get("og:url")))
    declared = _declared(meta, title, canonical, root.getattr("lang") or "", entities)
    return Document(
        url=page.url,
        language=detect_language(
            text if len(text) > _SHORT_TEXT else f"{title}\n{declared.description}\n{text}", declared.language
        ),
        declared=declared,
        lines=layout.lines,
        blocks=layout.blocks,
        text=text,
        links=with_queries_as_sent(links, page.html),
        outside=outside,
        map_points=map_points(outside, html),
        has_scripts=has_scripts,
        logos=logos,
        raw=RawTags(meta, related, json_ld, layout.anchors),
        credits=[meta[name] for name in _CREDITS if name in meta],
        scripted=len(text) - len(shown),
        wanted_files=scripted.wanted_files,
    )


def _whole(base: str, href: str | None) -> str:
    return absolute(base, href) if href and not href.startswith("http") else href or ""


def _logos(root: ElementNode) -> list[str]:
    texts = []
    for logo in root.query_selector_all(_LOGOS)[:_MAX_LOGOS]:
        image = logo if logo.tag == "img" else logo.query_selector("img")
        texts += [logo.text, logo.getattr("title"), image and image.getattr("alt")]
    short = (tidy(text) for text in texts if text and len(text) < 10 * _MAX_LOGO_TEXT)
    return list(dict.fromkeys(text for text in short if 0 < len(text) <= _MAX_LOGO_TEXT))


def _meta_values(tags: list[ElementNode]) -> dict[str, str]:
    meta: dict[str, str] = {}
    for tag in tags:
        name = (tag.getattr("name") or tag.getattr("property") or tag.getattr("http-equiv") or "").lower()
        if name in _META_NAMES and (content := tidy(tag.getattr("content") or "")):
            if name in ROBOTS and name in meta:  # all of these count, and plugins add their own
                content = f"{meta.pop(name)}, {content}"
            meta.setdefault(name, content[:_MAX_TAG_LENGTH])
    return meta


def _declared(
    meta: dict[str, str], title: str, canonical: str, language: str, entities: tuple[Entity, ...]
) -> Declared:
    position = re.findall(r"-?\d+(?:\.\d+)?", meta.get("geo.position") or meta.get("icbm", ""))
    keywords = map(str.strip, re.split("[,;|]", meta.get("keywords", "")))
    return Declared(
        title=title,
        description=meta.get("description") or meta.get("og:description", ""),
        keywords=tuple(dict.fromkeys(filter(None, keywords))),
        language=language,
        canonical=canonical,
        site_name=meta.get("og:site_name", ""),
        geo_placename=meta.get("geo.placename", ""),
        geo_region=meta.get("geo.region", ""),
        geo_point=as_point(*position) if len(position) == 2 else None,
        entities=entities,
    )
