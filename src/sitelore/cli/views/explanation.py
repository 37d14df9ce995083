"""Each feature's part in the scores behind a verdict."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sitelore.location.seats import Seat
from sitelore.location.verdict import Weighing
from sitelore.scoring import Part, chance

_REJECTED = 5  # how many of the rejected places and addresses are shown
_LEAST_SHARE = 0.005


def render_explanation(weighing: Weighing) -> RenderableType:
    return Group(*_sections(weighing))


def _sections(weighing: Weighing) -> Iterator[RenderableType]:
    offices = [seat for seat in weighing.seats if seat.is_office]
    rejected = [seat for seat in weighing.seats if not seat.is_office]
    yield _heading("Is this place a seat?", "No clue points to a place.", len(weighing.seats), len(rejected))
    for seat in offices + rejected[:_REJECTED]:
        label = f"{seat.place.name} ({seat.place.region or seat.place.country})"
        yield _scored(label, _outcome(seat, bool(offices)), weighing.scorers["seat"].parts(seat.features))
    own = sum(each.is_own for each in weighing.premises)
    total = len(weighing.premises)
    yield _heading("Is this address the owner's?", "No address was found.", total, total - own)
    for each in weighing.premises[: own + _REJECTED]:
        outcome = f"yes, {each.role}" if each.is_own else "no"
        parts = weighing.scorers["address"].parts(each.features)
        yield _scored(each.source.quote, outcome, parts, each.source.page.url)


def _outcome(seat: Seat, has_main: bool) -> str:
    if seat.is_office:
        return "yes"
    return "no, another place is the main one" if has_main and not seat.is_weighed else "no"


def _heading(question: str, nothing: str, total: int, rejected: int) -> Text:
    heading = Text(f"\n{question}", style="bold")
    if not total:
        heading.append(f"  {nothing}", style="not bold")
    elif rejected > _REJECTED:
        heading.append(f"  The weakest {rejected - _REJECTED} of {total} are left out.", style="not bold")
    return heading


def _scored(label: str, outcome: str, parts: list[Part], url: str = "") -> RenderableType:
    score = sum(part.share for part in parts)
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right")
    table.add_column(style="cyan")
    table.add_column(style="dim")
    for part in parts:
        if abs(part.share) >= _LEAST_SHARE:
            product = "" if part.value == 1 else f"{part.value:.2f} × {part.weight:.2f}"
            table.add_row(f"{part.share:+.2f}", part.feature, product)
    table.add_row(f"{score:+.2f}", f"in all, a chance of {chance(score):.2f}", style="bold")
    title = Text.assemble((label, "bold"), f": {outcome}", (f"  {url}", "dim"))
    return Padding(Group(title, Padding.indent(table, 2)), (1, 0, 0, 2), expand=False)
