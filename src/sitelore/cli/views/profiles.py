"""Many profiles, a line each."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from sitelore.cli.output import harmless
from sitelore.cli.views.console import console
from sitelore.model.profile import Profile, SitePlace

_HEADER = ("Site", "Scope", "Place", "Conf.", "Why")
_WIDEST = (40, 5, 34, 5)
_LEAST_FOR_WHY = 30


def place_label(place: SitePlace) -> str:
    return f"{place.name}, {place.region or place.country}"


def print_table(profiles: Iterable[Profile]) -> None:
    print_rows(_HEADER, map(_row, profiles), _WIDEST)


def print_rows(names: tuple[str, ...], body: Iterable[tuple[str, ...]], widest: tuple[int, ...]) -> None:
    """The last column takes the room that is left."""
    # Padded by hand: Rich's table takes longer over a row than a scan takes over a page.
    rows = [names, *body]
    if len(rows) == 1:
        return
    out = console()
    widths = [min(most, max(cell_len(row[i]) for row in rows)) for i, most in enumerate(widest)]
    widths.append(max(_LEAST_FOR_WHY, out.width - sum(widths) - 2 * len(widths)))
    header, *lines = ("  ".join(map(_fit, row, widths)).rstrip() for row in rows)
    out.print(Text(header, style="bold"), soft_wrap=True)
    print(*map(harmless, lines), sep="\n")


def _row(profile: Profile) -> tuple[str, ...]:
    if not profile.places:
        return profile.site, profile.scope, "", "", profile.reason or ""
    main, *others = profile.places
    why = f"{main.evidence[0].kind}: {main.evidence[0].quote}" if main.evidence else main.method
    if date := profile.dated.get("places"):
        why = f"as of {date}: {why}"
    if profile.outcome and profile.outcome.is_partial:
        why = f"{profile.outcome.cause}; {why}"
    where = place_label(main) + (f" +{len(others)}" if others else "")
    return profile.site, profile.scope, where, f"{main.confidence:.2f}", why


def _fit(text: str, width: int) -> str:
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
