"""Audits files, archives, live sites and stored sites. It adds nothing to the user's store."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory

from sitelore.audit import audit_site
from sitelore.crawl.failure import explained
from sitelore.crawl.settings import Settings
from sitelore.engine.inputs import sort_inputs
from sitelore.engine.reading import every_page
from sitelore.engine.scan import scan_into
from sitelore.model.profile import Profile
from sitelore.model.summary import Summary
from sitelore.sources.archives import is_url
from sitelore.store import Store

MAX_PAGES = 5000  # of one site, since their facts are all in memory
_FINDINGS_A_RULE = 20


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
    """A bare name is taken from the store if it is there. A URL is always fetched."""
    audit = Audit()
    given = sort_inputs(_audit_stored(audit, names, db))
    with TemporaryDirectory() as folder, Store(Path(folder, "audit.db")) as store:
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

            scan_sites(store, given.urls, settings, jobs=jobs)
        _audit_all(audit, store, _without_aliases(store))
    return audit


def _audit_stored(audit: Audit, names: list[str], db: Path) -> list[str]:
    """Returns the names that are not those of stored sites."""
    bare = [name for name in names if not (is_url(name) or lexists(name))]
    if not (bare and db.exists()):
        return names
    with Store(db, create=False) as store:
        store.refresh()
        stored = {name: profile for name in bare if (profile := store.profile(name)) and profile.pages}
        _audit_all(audit, store, {profile.site: profile for profile in stored.values()}.values())
    return [name for name in names if name not in stored]


def _without_aliases(store: Store) -> Iterator[Profile]:
    return (profile for profile in store.profiles() if store.require(profile.site).site == profile.site)


def _audit_all(audit: Audit, store: Store, profiles: Iterable[Profile]) -> None:
    """A stored profile rests on a sample of pages. A webmaster wants them all looked at."""
    for profile in profiles:
        pages = every_page(store, profile.site, MAX_PAGES)
        if not pages:
            audit.failures.append(f"{profile.site}: {_why_no_pages(profile)}")
            continue
        if profile.outcome and profile.outcome.is_partial:
            audit.remarks.append(f"{profile.site}: {profile.outcome}; what was not read is not audited")
        if profile.pages > len(pages):
            audit.remarks.append(f"{profile.site}: audited {len(pages):,} of {profile.pages:,} pages")
        audit.profiles.append(audit_site(profile, pages, _FINDINGS_A_RULE))


def _why_no_pages(profile: Profile) -> str:
    if profile.pages:
        return "was scanned with --location-only; scan it again without"
    return explained(profile.outcome) if profile.outcome and profile.outcome.failed else f"{profile.reason}"
