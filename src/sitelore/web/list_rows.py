"""What the page shows of a list: its columns before the check, and the rows that need a look after it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from sitelore.export.agreement import CHECKS, Agreement
from sitelore.export.site_table import Answer, CheckedRow, expected_field
from sitelore.model.history import Change
from sitelore.model.message import Message
from sitelore.model.outcome import Cause, Outcome
from sitelore.sources.site_lists import SiteList, cell_at
from sitelore.sources.tables import cell_text

KINDS = ("differs", "failed", "changed")
_MAX_COLUMNS = 200
_SAMPLES, _SAMPLED_ROWS = 3, 200
_SHOWN = 200  # characters of a cell


class Column(Struct):
    name: str  # its header, or else its number
    samples: list[str]
    holds: str | None = None  # "sites", or the field to compare it with: place, name, number or industry


class Difference(Struct):
    check: str  # a field, or "address"
    expected: str
    why: Message  # a key of [register]


class MarkedRow(Struct, kw_only=True):
    sheet: str
    number: int  # as a spreadsheet counts
    written: str  # in the column of sites
    sites: list[str]  # those that have a profile
    kinds: list[str]  # differs, failed or changed
    differences: list[Difference]
    failures: list[Outcome]
    changes: list[Change]


def columns_of(sites: SiteList) -> list[Column]:
    columns = []
    for name in sites.columns()[:_MAX_COLUMNS]:
        found = [
            (s, at) for s, at in zip(sites.sheets, sites.find_column(name), strict=True) if at is not None
        ]
        cells = (cell_text(cell_at(row, at)) for sheet, at in found for row in sheet.rows[:_SAMPLED_ROWS])
        samples = [text[:_SHOWN] for text in islice(filter(None, cells), _SAMPLES)]
        has_sites = any(at == sheet.column for sheet, at in found)
        columns.append(Column(name, samples, "sites" if has_sites else expected_field(name)))
    return columns


def marked_rows(rows: Iterable[CheckedRow]) -> Iterator[MarkedRow]:
    """A site that a stopped check did not reach has not failed."""
    for row in rows:
        failures = [outcome for outcome in map(_failure, row.answers) if outcome]
        failures += [Outcome(Cause.INVALID_URL)] if row.written and not row.answers else []
        if kinds := [
            k for k, holds in zip(KINDS, (row.differs, failures, row.changed), strict=True) if holds
        ]:
            yield MarkedRow(
                sheet=row.sheet,
                number=row.number,
                written=row.written[:_SHOWN],
                sites=[answer.profile.site for answer in row.answers if answer.profile],
                kinds=kinds,
                differences=[
                    Difference(check, row.expected[CHECKS[check]][:_SHOWN], each.why)
                    for check, each in row.comparisons.items()
                    if each.agreement == Agreement.DIFFERS and each.why
                ],
                failures=failures,
                changes=[change for answer in row.answers for change in answer.changes],
            )


def _failure(answer: Answer) -> Outcome | None:
    return answer.profile.outcome if answer.profile and answer.failed else None
