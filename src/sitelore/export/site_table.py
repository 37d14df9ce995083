"""The user's own list of sites, in its order and with all its columns, plus what was found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from sitelore import packs
from sitelore.crawl.targets import typed_site, typed_url
from sitelore.export.agreement import CHECKS, FIELDS, Agreement, Comparison, compare_row, overall
from sitelore.export.files import replacing
from sitelore.export.rows import as_text, profile_row
from sitelore.export.sheets import write_csv_sheet, write_xlsx_sheets
from sitelore.language.wording import wording
from sitelore.location.verdict import at_least
from sitelore.model.errors import SiteloreError
from sitelore.model.history import Change
from sitelore.model.outcome import Cause
from sitelore.model.profile import Profile
from sitelore.sources.site_lists import SiteList, SiteSheet, cell_at, sites_in
from sitelore.sources.tables import Cell, Row, cell_text, column_name, column_names
from sitelore.store import Store

Expected = str | Sequence[str] | None  # each is COLUMN or FIELD=COLUMN

_FOUND = (
    "name", "legal_name", "city", "region", "address", "phone", "email", "identifiers",
    "industry", "industry_title", "keywords", "confidence", "evidence_url",
)  # fmt: skip
# A program can count on these to have the prefix all together or not at all.
_NAMED_TOGETHER = (
    "name", "city", "region", "address", "phone", "keywords", "confidence", "evidence_url", "outcome",
    "agreement", "agreement_note",
)  # fmt: skip
_BETWEEN_SITES = " | "
_MARKED = {Agreement.DIFFERS.value}


@dataclass
class Answer:
    site: str
    profile: Profile | None
    changes: list[Change]  # since the look before the last

    @property
    def failed(self) -> bool:
        return not self.profile or bool(self.profile.outcome and self.profile.outcome.failed)


@dataclass
class CheckedRow:
    sheet: str
    number: int  # as a spreadsheet counts, from 1
    cells: Row  # the user's own
    written: str  # in the column of sites
    answers: list[Answer]  # one for each site there
    expected: dict[str, str]  # by field
    comparisons: dict[str, Comparison]  # by check: the fields, and "address"

    @property
    def differs(self) -> bool:
        return any(each.agreement == Agreement.DIFFERS for each in self.comparisons.values())

    @property
    def failed(self) -> bool:
        return any(answer.failed for answer in self.answers) if self.answers else bool(self.written)

    @property
    def changed(self) -> bool:
        return any(answer.changes for answer in self.answers)


@dataclass
class TableSummary:
    rows: int = 0
    differing: int = 0
    elsewhere_in_town: int = 0  # of the other rows, those whose street or house differs
    failed: int = 0
    changed: int = 0
    notes: list[str] = field(default_factory=list)  # on what could not be kept

    def lines(self) -> list[str]:
        counts = {
            "differ": self.differing,
            "differ only in the street or house": self.elsewhere_in_town,
            "could not be fetched": self.failed,
            "changed": self.changed,
        }
        told = "".join(f"; {what}: {count:,}" for what, count in counts.items() if count)
        return [f"Rows: {self.rows:,}{told}.", *self.notes]


def check_site_table(sites: SiteList, path: Path, expected: Expected = None) -> None:
    """Raises now what writing the table would raise after the crawl."""
    if path.suffix.lower() not in (".csv", ".xlsx", sites.workbook_suffix):
        raise SiteloreError(f"{path}: the table's name must end in .csv or .xlsx")
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise SiteloreError(f"{path}: {'is a folder' if path.is_dir() else 'no such folder'}")
    if path.exists() and path.samefile(sites.path):
        raise SiteloreError(f"{path}: this is the list itself; name another file")
    _expected_columns(sites, expected)


def expected_field(header: str) -> str | None:
    """What a column with this header holds, if it is one of the fields that can be compared."""
    words = f" {column_name(header).replace('.', ' ').replace('/', ' ')} "
    for name in ("number", "industry", "place", "name"):  # "Company address" holds no name
        known = column_names(packs.labelled("crawl/register_columns", name, language=None))
        if any(f" {each} " in words for each in known):
            return name
    return None


def checked_rows(
    store: Store, sites: SiteList, expected: Expected = None, min_confidence: float = 0.0
) -> Iterator[CheckedRow]:
    """Every row that is not blank, sheet by sheet, with what the store knows of its sites."""
    for sheet, columns in zip(sites.sheets, _expected_columns(sites, expected), strict=True):
        yield from _checked(store, sheet, columns, min_confidence)


def write_site_table(
    store: Store, sites: SiteList, path: Path, expected: Expected = None, min_confidence: float = 0.0
) -> TableSummary:
    """Writes CSV or XLSX, by the name."""
    check_site_table(sites, path, expected)
    columns, summary, results = _expected_columns(sites, expected), TableSummary(), []
    checks = [check for check, name in CHECKS.items() if any(name in each for each in columns)]
    for sheet, own in zip(sites.sheets, columns, strict=True):
        results.append(found := dict[int, Row]())
        for row in _checked(store, sheet, own, min_confidence):
            found[row.number - 1] = _cells(row, checks)
            summary.rows += 1
            summary.differing += (disagrees := overall(row.comparisons) == Agreement.DIFFERS)
            summary.elsewhere_in_town += row.differs and not disagrees
            summary.failed += row.failed
            summary.changed += row.changed
    names, suffix = _names(sites, checks), path.suffix.lower()
    with replacing(path) as out:
        if suffix == ".csv":
            write_csv_sheet(_stacked(sites, names, results), out)
        elif suffix == sites.workbook_suffix:
            _add_to_workbook(sites, names, results, out)
        else:
            joined = zip(sites.sheets, results, strict=True)
            sheets = ((s.name, len(s.above), _joined(s, s.width, names, rows)) for s, rows in joined)
            write_xlsx_sheets(sheets, _MARKED, out)
    if sites.kind == "workbook" and suffix != sites.workbook_suffix:
        advice = f"write it as {sites.workbook_suffix}" if sites.workbook_suffix else "save the list as XLSX"
        summary.notes.append(
            f"{path} has the values, but no formats, formulas, charts or other sheets. "
            f"To keep those, {advice}."
        )
    return summary


def _expected_columns(sites: SiteList, expected: Expected) -> list[dict[str, list[int]]]:
    """For each sheet, the columns that hold each field. A sheet may lack some."""
    found: list[dict[str, list[int]]] = [defaultdict(list) for _ in sites.sheets]
    for choice in [expected] if isinstance(expected, str) else expected or ():
        name, is_told, column = choice.partition("=")
        if not (is_told and name in FIELDS):
            name, column = "", choice
        for columns, sheet, index in zip(found, sites.sheets, sites.find_column(column), strict=True):
            if index is not None:
                columns[name or expected_field(cell_text(cell_at(sheet.header, index))) or "place"].append(
                    index
                )
    return found


def _checked(
    store: Store, sheet: SiteSheet, columns: dict[str, list[int]], min_confidence: float
) -> Iterator[CheckedRow]:
    def answer(site: str) -> Answer:
        profile = store.profile(site)
        return Answer(site, profile and at_least(profile, min_confidence), store.latest_changes(site))

    for number, row in enumerate(sheet.rows, sheet.first_row + 1):
        cell = cell_at(row, sheet.column)
        answers = list(map(answer, dict.fromkeys(map(typed_site, sites_in(cell)))))
        if answers or any(map(cell_text, row)):
            texts = {name: (cell_text(cell_at(row, at)) for at in each) for name, each in columns.items()}
            wanted = {name: ", ".join(filter(None, each)) for name, each in texts.items()}
            comparisons = compare_row([each.profile for each in answers if each.profile], wanted)
            yield CheckedRow(sheet.name, number, row, cell_text(cell), answers, wanted, comparisons)


def _names(sites: SiteList, checks: list[str]) -> list[str]:
    names = [*_FOUND, "outcome"]
    if checks:
        names += ["agreement", *(f"{check}_agreement" for check in _shown(checks)), "agreement_note"]
    names += ["changes", "changes_note"]
    taken = {column_name(cell) for sheet in sites.sheets for cell in sheet.header}
    prefix = ""
    while any(column_name(prefix + name) in taken for name in names if name in _NAMED_TOGETHER):
        prefix += "site_"

    def free(name: str) -> str:
        return free(f"site_{name}") if column_name(name) in taken else name

    return [free(prefix + name) for name in names]


def _shown(checks: list[str]) -> list[str]:
    """Where only the place is compared, the column "agreement" is its own."""
    return ["address"] if checks == ["place", "address"] else checks


def _cells(row: CheckedRow, checks: list[str]) -> Row:
    if row.answers:
        cells = [_together(each) for each in zip(*map(_found, row.answers), strict=True)]
        cells.append(_together([_outcome(answer, len(row.answers) > 1) for answer in row.answers]))
    else:
        cells = [*[""] * len(_FOUND), Cause.INVALID_URL.value if row.written else "no site"]
    if checks:
        verdicts = {check: each.agreement for check, each in row.comparisons.items()}
        told = [each for check, each in row.comparisons.items() if row.expected[CHECKS[check]]]
        notes = dict.fromkeys(each.worded(wording()) for each in told or row.comparisons.values() if each.why)
        cells.append(overall(row.comparisons).value)
        cells += [verdicts.get(check, Agreement.UNKNOWN).value for check in _shown(checks)]
        cells.append("; ".join(notes) if row.answers else "")
    changes = [change for answer in row.answers for change in answer.changes]
    cells += ["; ".join(dict.fromkeys(change.kind for change in changes)), "; ".join(map(str, changes))]
    return cells


def _found(answer: Answer) -> list[Cell]:
    row = profile_row(answer.profile) if answer.profile else {}
    return [row.get(name) or "" for name in _FOUND]


def _together(values: Sequence[Cell]) -> Cell:
    """One row cannot become several without breaking the user's formulas, so its sites share each cell."""
    return values[0] if len(set(values)) == 1 else _BETWEEN_SITES.join(str(value or "—") for value in values)


def _outcome(answer: Answer, is_named: bool) -> str:
    if not (profile := answer.profile):
        outcome = "not scanned" if typed_url(answer.site) else Cause.INVALID_URL.value
    else:
        outcome = str(profile.outcome or "")
        if profile.outcome and profile.outcome.cause == Cause.NO_EVIDENCE and profile.reason:
            outcome += f": {profile.reason.removeprefix(f'{Cause.NO_EVIDENCE}: ')}"
        if date := profile.dated.get("places"):
            outcome += f"; place as of {date}"
        if profile.site != answer.site:
            outcome = f"{Cause.REDIRECTED}: {profile.site}; {outcome}"
    return f"{answer.site}: {outcome}" if is_named else outcome


def _joined(sheet: SiteSheet, width: int, names: Row, found: dict[int, Row]) -> Iterator[Row]:
    def padded(row: Row) -> list[Cell]:
        return [*row, *[""] * (width - len(row))]

    yield from sheet.above
    yield [*padded(sheet.header or [*[""] * sheet.column, "site"]), *names]
    for number, row in enumerate(sheet.rows, sheet.first_row):
        yield [*padded(row), *found[number]] if number in found else row


def _stacked(sites: SiteList, names: Row, results: list[dict[int, Row]]) -> Iterator[Row]:
    """The sheets one under another. A text list's own cells stay as they are, for they were CSV before."""
    width = max(sheet.width for sheet in sites.sheets)
    kept = width if sites.kind == "text" else 0
    for number, (sheet, found) in enumerate(zip(sites.sheets, results, strict=True)):
        if number:
            yield []
        for row in _joined(sheet, width, names, found):
            yield [*row[:kept], *map(as_text, row[kept:])]


def _add_to_workbook(sites: SiteList, names: Row, results: list[dict[int, Row]], out: BinaryIO) -> None:
    from sitelore.export.user_workbook import UserWorkbook

    workbook = UserWorkbook(sites.workbook)
    for sheet, found in zip(sites.sheets, results, strict=True):
        if found:
            workbook.add_columns(
                sheet.name, len(sheet.above) if sheet.header else None, names, found, _MARKED
            )
    workbook.save(out)
