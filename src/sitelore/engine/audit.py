"""Audits files, archives, live sites and stored sites. It adds nothing to the user's store."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import islice
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory

from sitelore.audit import Look, audit_site
from sitelore.crawl.failure import explained
from sitelore.crawl.settings import Settings
from sitelore.engine.inputs import sort_inputs
from sitelore.engine.reading import every_page
from sitelore.engine.scan import scan_into
from sitelore.model.facts import PageFacts
from sitelore.model.profile import Profile
from sitelore.model.summary import Summary
from sitelore.sources.archives import is_url
from sitelore.store import Store

MAX_PAGES = 5000  # of one site, since their facts are all in memory
_FINDINGS_A_RULE = 20
_EARLIER_LOOKS = 3


@dataclass
class Audit:
    profiles: list[Profile] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # a line for each input that could not be audited
    remarks: list[str] = field(default_factory=list)


def audit_inputs(
    names: list[str],
    db: Path,
    settings: Settings,
    *,
    jobs: int | None = 1,
    on_progress: Callable[[Summary], None] = lambda _: None,
) -> Audit:
    """A bare name is taken from the store if it is there. A URL is always fetched.

    A site that the store has seen before is compared with that look.
    """
    audit = Audit()
    with ExitStack() as stack:
        kept = [stack.enter_context(Store(db, create=False))] if db.exists() else []
        given = sort_inputs(_audit_stored(audit, names, kept[0]) if kept else names)
        store = stack.enter_context(Store(Path(stack.enter_context(TemporaryDirectory()), "audit.db")))
        if given.stored:
            summary = scan_into(
                store, given.stored, jobs=jobs, survey=True, every_page=True, on_progress=on_progress
            )
            audit.failures += summary.refused
            audit.remarks += [f"Skipped: {reason} (first: {at})" for reason, at in summary.damage.items()]
            if not (summary.pages or summary.refused):
                audit.failures.append(f"{', '.join(given.stored)}: no pages to audit")
        if given.urls:
            from sitelore.engine.live import scan_sites

            scan_sites(store, given.urls, replace(settings, check_pointers=True), jobs=jobs)
        _audit_all(audit, [store, *kept], _without_aliases(store))
    return audit


def _audit_stored(audit: Audit, names: list[str], store: Store) -> list[str]:
    """Returns the names that are not those of stored sites."""
    if not (bare := [name for name in names if not (is_url(name) or lexists(name))]):
        return names
    store.refresh()
    stored = {name: profile for name in bare if (profile := store.profile(name)) and profile.pages}
    _audit_all(audit, [store], {profile.site: profile for profile in stored.values()}.values())
    return [name for name in names if name not in stored]


def _without_aliases(store: Store) -> Iterator[Profile]:
    return (profile for profile in store.profiles() if store.require(profile.site).site == profile.site)


def _audit_all(audit: Audit, stores: list[Store], profiles: Iterable[Profile]) -> None:
    """A profile rests on a sample of pages, but a webmaster wants all looked at. They are in `stores[0]`."""
    for profile in profiles:
        pages = every_page(stores[0], profile.site, MAX_PAGES)
        if not pages:
            audit.failures.append(f"{profile.site}: {_why_no_pages(profile)}")
            continue
        if not (pages := [page for page in pages if not page.text_only]):
            audit.failures.append(f"{profile.site}: its pages came as plain text, with no tags to audit")
            continue
        if profile.outcome and profile.outcome.is_partial:
            audit.remarks.append(f"{profile.site}: {profile.outcome}; what was not read is not audited")
        if profile.pages > len(pages):
            audit.remarks.append(f"{profile.site}: audited {len(pages):,} of {profile.pages:,} pages")
        dead = stores[0].dead_pages(profile.site)
        earlier = list(islice(_earlier_looks(stores, profile.site, pages), _EARLIER_LOOKS))
        audit.profiles.append(audit_site(profile, pages, _FINDINGS_A_RULE, dead_pages=dead, earlier=earlier))


def _earlier_looks(stores: list[Store], site: str, pages: list[PageFacts]) -> Iterator[Look]:
    """The newest first."""
    as_of = min(page.captured for page in pages) - 1
    for store in stores:
        while (pages := every_page(store, site, MAX_PAGES, as_of)) and (then := store.profile(site, as_of)):
            yield Look(then, pages, store.dead_pages(site, as_of))
            as_of = min(page.captured for page in pages) - 1


def _why_no_pages(profile: Profile) -> str:
    if profile.pages:
        return "was scanned with --location-only; scan it again without"
    return explained(profile.outcome) if profile.outcome and profile.outcome.failed else f"{profile.reason}"
