"""Parses a page, once."""

import re
from collections import defaultdict

from resiliparse.parse.encoding import bytes_to_str, detect_encoding
from resiliparse.parse.html import HTMLTree

from sitelore.document.layout import attributes, lay_out, tidy
from sitelore.document.links import absolute, sort_links
from sitelore.document.maps import as_point, map_points
from sitelore.document.markup import find_entities
from sitelore.language.detect import detect_language
from sitelore.model.document import Declared, Document, Entity, Link
from sitelore.model.page import Page

_MAX_TAG_LENGTH = 5000
_REFRESH_TARGET = re.compile(r"""url\s*=\s*['"]?([^'"]+)""", re.IGNORECASE)
_HTML_LANGUAGE = re.compile(r'<html[^>]*? lang="([a-zA-Z_-]+)"')


def decode(data: bytes) -> str:
    return bytes_to_str(data, "utf-8", fallback_encodings=filter(None, map(detect_encoding, [data])))


def parse(page: Page) -> Document:
    tree = HTMLTree.parse(decode(page.html))
    html = str(tree)
    layout = lay_out(html)
    tags: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for name, written, content in layout.tags:
        tags[name].append((written, content))

    def values(name: str, attribute: str, holding: str = "") -> list[str]:
        found = (attributes(written).get(attribute) for written, _ in tags[name] if holding in written)
        return list(filter(None, found))

    meta = _meta_values([written for written, _ in tags["meta"]])
    base = absolute(page.url, next(iter(values("base", "href")), "")) or page.url
    anchors = layout.anchors + [(href, "") for href in values("area", "href")]
    links, outside = sort_links(page.url, base, anchors)
    forwards = values("frame", "src") + _REFRESH_TARGET.findall(meta.get("refresh", ""))
    links += [Link(url, "", forwards=True) for href in forwards if (url := absolute(base, href))]
    outside += values("iframe", "src") + values("iframe", "data-src")

    json_ld = [content for written, content in tags["script"] if "ld+json" in written]
    title = tidy(tags["title"][0][1]) if tags["title"] else ""
    canonical = next(iter(values("link", "href", holding='rel="canonical"')), meta.get("og:url", ""))
    language = _HTML_LANGUAGE.search(html, 0, 2000)
    declared = _declared(
        meta,
        title[:_MAX_TAG_LENGTH],
        absolute(base, canonical) if canonical else "",
        language[1] if language else "",
        find_entities(tree, html, json_ld),
    )
    text = "\n".join(layout.lines)
    return Document(
        url=page.url,
        language=detect_language(text if len(text) > 200 else f"{title}\n{declared.description}\n{text}"),
        declared=declared,
        lines=layout.lines,
        blocks=layout.blocks,
        text=text,
        links=links,
        outside=outside,
        map_points=map_points(outside, (content for _, content in tags["script"] if content)),
        has_scripts=len(tags["script"]) > len(json_ld),
    )


def _meta_values(tags: list[str]) -> dict[str, str]:
    meta: dict[str, str] = {}
    for tag in map(attributes, tags):
        name = tag.get("name") or tag.get("property") or tag.get("http-equiv")
        if name and (content := tidy(tag.get("content", ""))):
            meta.setdefault(name.lower(), content[:_MAX_TAG_LENGTH])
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
