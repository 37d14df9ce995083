"""Rules on the declarations that search engines cannot use, or that work against the site."""

from collections import Counter
from collections.abc import Iterator

from sitelore.audit.site import Fault, Site
from sitelore.document.urls import page_key, site_key
from sitelore.model.facts import PageFacts

_WEB = ("http://", "https://")


def noindex(site: Site) -> Iterator[Fault]:
    """A page that only forwards is rightly kept out of search."""
    for page in site.pages:
        if page.audit.noindex and site.is_own(page) and not any(link.forwards for link in page.links):
            yield page, {"quote": page.audit.noindex} | ({"case": "contact"} if page.key else {})


def broken_json_ld(site: Site) -> Iterator[Fault]:
    return ((page, {"quote": page.audit.broken_json_ld}) for page in site.pages if page.audit.broken_json_ld)


def incomplete_json_ld(site: Site) -> Iterator[Fault]:
    for page in site.pages:
        for kind, missing in page.audit.incomplete_json_ld:
            yield page, {"type": kind, "missing": missing} if kind else {"case": "untyped"}


def dead_url_tag(site: Site) -> Iterator[Fault]:
    for page in site.pages:
        for pointer in page.audit.pointers:
            details = {"tag": pointer.tag, "target": pointer.url}
            host, key = site_key(pointer.url), page_key(pointer.url)
            if (not host and pointer.url.startswith(_WEB)) or key.startswith(("/http:", "/https:")):
                yield page, details | {"case": "malformed"}
            elif _has_host_in_path(key, page):
                yield page, {"tag": pointer.tag, "site": page.site, "case": "no-scheme"}
            elif site.dead_pages and host == site.profile.site and key in site.dead_pages:
                yield page, details


def foreign_url_tag(site: Site) -> Iterator[Fault]:
    """One reprinted article may name its original, so the owner's own pages or most pages must do it."""
    faults = [(page, tag, other) for page in site.pages for tag, other in _other_sites(page)]
    counts = Counter(other for _, other in {(page.key, other) for page, _, other in faults})
    at_home = {other for page, _, other in faults if site.is_own(page)}
    for page, tag, other in faults:
        if other in at_home or 2 * counts[other] > len(site.pages):
            yield page, {"tag": tag, "site": other}


def canonical_to_home(site: Site) -> Iterator[Fault]:
    """A template that names the home page on every page takes all the others out of search."""
    home = site.home
    for page in site.pages if not home.key else ():
        target = next((each.url for each in page.audit.pointers if each.tag == "canonical"), "")
        names_home = target and site_key(target) == page.site and not page_key(target)
        if (
            names_home
            and page.key.partition("?")[0]
            and page.key in site.home_links
            and _is_unlike(page, home)
        ):
            yield page, {"target": target}


def wrong_language(site: Site) -> Iterator[Fault]:
    for page in site.pages:
        if page.audit.wrong_language:
            yield page, {"declared": page.declared.language[:20], "language": page.language}


def _has_host_in_path(key: str, page: PageFacts) -> bool:
    """A URL that lacks its scheme is read as a path."""
    steps = key.partition("?")[0].replace("/www.", "/").split("/")
    return page.site in steps and page.site not in page.key and page.url.startswith(_WEB)


def _other_sites(page: PageFacts) -> list[tuple[str, str]]:
    """Each with the tags that name it. A mobile or a regional subdomain rightly names its parent."""
    if not (page.audit.pointers and page.url.startswith(_WEB)):
        return []
    named = [(each.tag, site_key(each.url)) for each in page.audit.pointers if each.url.startswith(_WEB)]
    has_sisters = ("hreflang", page.site) in named
    tags: dict[str, list[str]] = {}
    for tag, other in dict.fromkeys(named):
        is_sister = tag == "hreflang" and has_sisters and "." in other  # localhost is none
        if other and not f".{page.site}".endswith(f".{other}") and not is_sister:
            tags.setdefault(other, []).append(tag)
    return [(", ".join(names), other) for other, names in tags.items()]


def _is_unlike(page: PageFacts, home: PageFacts) -> bool:
    """Whether each has lines of its own, which a copy of the home page does not."""
    own, homes = ({block.hash for block in each.blocks} for each in (page, home))
    return len(own & homes) < 0.8 * len(own | homes)
