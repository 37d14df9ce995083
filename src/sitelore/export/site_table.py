"""The user's own list of sites, in its order and with all its columns, plus what was found."""

from collections.abc import Callable, Iterator
from pathlib import Path

from sitelore.crawl.targets import typed_site
from sitelore.export.agreement import Agreement, compare
from sitelore.export.files import replacing
from sitelore.export.rows import profile_row
from sitelore.export.sheets import WRITERS
from sitelore.location.confidence import at_least
from sitelore.model.errors import SiteloreError
from sitelore.model.outcome import Cause
from sitelore.model.profile import Profile
from sitelore.sources.site_lists import SiteList, cell_at, sites_in
from sitelore.sources.tables import Cell, Row, cell_text, column_name
from sitelore.store import Store

_LookUp = Callable[[str], Profile | None]
_FOUND = ("name", "city", "region", "address", "phone", "keywords", "confidence", "evidence_url")
_COMPARED = ("agreement", "agreement_note")
_BEST_FIRST = (Agreement.AGREES, Agreement.DIFFERS, Agreement.UNKNOWN)


def check_site_table(sites: SiteList, path: Path, expected: str | None = None) -> None:
    """Raises now what writing the table would raise after the crawl."""
    if path.suffix.lower() not in WRITERS:
        raise SiteloreError(f"{path}: the table's name must end in {' or '.join(WRITERS)}")
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise SiteloreError(f"{path}: {'is a folder' if path.is_dir() else 'no such folder'}")
    if path.exists() and path.samefile(sites.path):
        raise SiteloreError(f"{path}: this is the list itself; name another file")
    if expected is not None:
        sites.find_column(expected)


def write_site_table(
    store: Store, sites: SiteList, path: Path, expected: str | None = None, min_confidence: float = 0.0
) -> None:
    """Writes CSV or XLSX, by the name. `expected` is the column with each row's city or address."""
    check_site_table(sites, path, expected)

    def profile_of(site: str) -> Profile | None:
        profile = store.profile(site)
        return profile and at_least(profile, min_confidence)

    rows = _rows(profile_of, sites, None if expected is None else sites.find_column(expected))
    with replacing(path) as out:
        WRITERS[path.suffix.lower()](rows, len(sites.above), out)


def _rows(profile_of: _LookUp, sites: SiteList, expected: int | None) -> Iterator[Row]:
    width = max(map(len, [sites.header, *sites.rows]))
    names = [*_FOUND, "outcome", *(_COMPARED if expected is not None else ())]
    taken = set(map(column_name, sites.header))
    while taken.intersection(map(column_name, names)):
        names = [f"site_{name}" for name in names]

    def padded(row: Row) -> list[Cell]:
        return [cell_at(row, index) for index in range(width)]

    yield from sites.above
    yield [*padded(sites.header or [*[""] * sites.column, "site"]), *names]
    for row in sites.rows:
        is_blank = not any(map(cell_text, row))
        wanted = None if expected is None else cell_text(cell_at(row, expected))
        yield row if is_blank else [*padded(row), *_findings(profile_of, cell_at(row, sites.column), wanted)]


def _findings(profile_of: _LookUp, cell: Cell, expected: str | None) -> list[Cell]:
    """Of several sites in one cell, the first with a place speaks for the row, and any can agree."""
    answers = [(site, profile_of(site)) for site in map(typed_site, sites_in(cell))]
    known = [(site, profile) for site, profile in answers if profile]
    cells: list[Cell] = [*[""] * len(_FOUND), Cause.INVALID_URL.value if cell_text(cell) else "no site"]
    if known:
        site, profile = max(known, key=lambda answer: bool(answer[1].places))
        row = profile_row(profile)
        cells = [*(row[name] or "" for name in _FOUND), _outcome(site, profile)]
    if expected is not None:
        comparisons = [compare(profile, expected) for _, profile in known] or [compare(None, expected)]
        agreement, why = min(comparisons, key=lambda each: _BEST_FIRST.index(each.agreement))
        cells += [agreement.value, why]
    return cells


def _outcome(site: str, profile: Profile) -> str:
    outcome = str(profile.outcome or "")
    if profile.outcome and profile.outcome.cause == Cause.NO_EVIDENCE and profile.reason:
        outcome += f": {profile.reason.removeprefix(f'{Cause.NO_EVIDENCE}: ')}"
    return outcome if profile.site == site else f"{Cause.REDIRECTED}: {profile.site}; {outcome}"
