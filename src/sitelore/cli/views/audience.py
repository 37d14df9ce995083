"""Draws an audience: the verdict, the histogram raw and normalised, and the winner of each day."""

from collections.abc import Iterable
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sitelore.model.audience import Audience
from sitelore.model.profile import Profile

_BAR_WIDTH = 12


def render_audience(audience: Audience) -> RenderableType:
    basis = (
        f"{audience.visitors:,} visitors placed and {audience.unplaced:,} not, summed over the days; "
        f"rule: {audience.rule}; baseline: {audience.baseline}"
    )
    parts: list[RenderableType] = [Text(_verdict(audience), "bold"), Text(basis, "dim")]
    if audience.histogram:
        parts.append(_histogram(audience))
    if audience.winners:
        parts.append(_winners(audience))
    return Group(*parts)


def render_audiences(profiles: Iterable[Profile]) -> RenderableType:
    """A line a site; a lone site in full."""
    judged = [(profile, profile.audience) for profile in profiles if profile.audience]
    if len(judged) == 1:
        profile, audience = judged[0]
        return Group(Text(profile.site, "bold"), render_audience(audience), *map(Text, profile.notes))
    table = Table(Column("Site", overflow="fold"), Column("Visitors", justify="right"), "Audience", box=None)
    for profile, audience in judged:
        verdict = "\n".join([_verdict(audience), *profile.notes])
        table.add_row(Text(profile.site), f"{audience.visitors:,}", Text(verdict))
    return table


def _verdict(audience: Audience) -> str:
    if not (place := audience.place):
        return audience.reason or "none"
    weak = " (weak: under a week, or no dates)" if audience.weak else ""
    return f"{place.name}, {place.region or place.country}, confidence {audience.confidence:.2f}{weak}"


def _histogram(audience: Audience) -> Table:
    table = Table("Region", box=None)
    for header in ("Visitors", "Raw", "", "Normalised", ""):
        table.add_column(header, justify="right" if header else "left", no_wrap=True)
    most_raw = max(bar.share for bar in audience.histogram)
    most_normalised = max(bar.normalised for bar in audience.histogram)
    for bar in audience.histogram:
        table.add_row(
            Text(bar.name if bar.name == bar.area else f"{bar.area} {bar.name}"),
            f"{bar.visitors:,}",
            f"{bar.share:.1%}",
            _bar(bar.share / most_raw),
            f"{bar.normalised:.1f}x",
            _bar(bar.normalised / most_normalised),
        )
    return table


def _bar(part: float) -> Text:
    return Text("#" * round(part * _BAR_WIDTH), "cyan")


def _winners(audience: Audience) -> Table:
    """Days in a row with one winner share a line."""
    table = Table("Days", "Winner", box=None)
    for winner, run in groupby(audience.winners, key=audience.winners.__getitem__):
        first, *rest = run
        table.add_row(f"{first} to {rest[-1]}" if rest else first, Text(winner))
    return table
