"""One profile, with its verdict explained."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sitelore.cli.views.audience import render_audience
from sitelore.cli.views.profiles import place_label
from sitelore.model.profile import Profile, SiteAddress, SitePlace

_METHODS = {
    "content": "by its pages",
    "visits": "by its visitors alone",
    "both": "by its pages and its visitors",
    "correction": "by a correction",
}


def render_profile(profile: Profile) -> RenderableType:
    return Group(*_sections(profile))


def _sections(profile: Profile) -> Iterator[RenderableType]:
    owner = profile.organisation
    yield Text(profile.site, style="bold underline")
    yield _grid(
        ("Scope", profile.scope + (f": {profile.reason}" if profile.reason else "")),
        ("Title", profile.title),
        ("Language", profile.language),
        ("Organisation", owner.name),
        ("Phones", ", ".join(owner.phones)),
        ("E-mail", ", ".join(owner.emails)),
        ("ИНН", owner.inn),
        ("ОГРН", owner.ogrn),
        ("Serves", ", ".join(place.name for place in profile.area_served)),
        ("Keywords", ", ".join(keyword.text for keyword in profile.keywords[:10])),
        ("Keywords tag", profile.declared_keywords.verdict if profile.keywords else None),
        ("Last fetch", str(profile.outcome or "")),
        ("Aliases", ", ".join(profile.aliases)),
        ("Pages", f"{profile.pages:,}" + (f", the newest of {profile.captured}" if profile.captured else "")),
        *(("Note", note) for note in profile.notes),
    )
    for place in profile.places:
        yield from _place(place)
    if profile.addresses:
        yield Text("\nOwn addresses", style="bold")
        yield _grid(*((address.role, _address(address)) for address in profile.addresses))
    if profile.audience:
        yield Text("\nAudience", style="bold")
        yield render_audience(profile.audience)


def _place(place: SitePlace) -> Iterator[RenderableType]:
    heading = Text(f"\n{place_label(place)}", style="bold")
    yield heading.append(f"  confidence {place.confidence:.2f}, {_METHODS[place.method]}", style="not bold")
    rows: list[tuple[str, str | Text]] = []
    for evidence in place.evidence:
        source = "  ".join(
            filter(
                None,
                (evidence.url, evidence.source and f"in {evidence.source}", evidence.date, evidence.origin),
            )
        )
        rows += [(evidence.kind, evidence.quote), ("", Text(source, style="dim"))]
    yield _grid(*rows)


def _address(address: SiteAddress) -> str:
    return address.text + (f" ({address.street_check})" if address.street_check else "")


def _grid(*rows: tuple[str, str | Text | None]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in rows:
        if value:
            grid.add_row(label, value)
    return Padding.indent(grid, 2)
