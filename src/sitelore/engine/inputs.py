"""Sorts what a scan is given into stored pages, live sites and lists of sites."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sitelore.model.errors import SiteloreError
from sitelore.sources.archives import is_named_as_archive, is_named_as_data, is_url
from sitelore.sources.compressed import is_stream
from sitelore.sources.groups import expand, is_group
from sitelore.sources.hosts import looks_like_site
from sitelore.sources.inputs import check_input, input_kind
from sitelore.sources.tables import is_named_as_table

if TYPE_CHECKING:
    from sitelore.sources.site_lists import SiteList


@dataclass
class Inputs:
    stored: list[str] = field(default_factory=list)  # archives, folders and files, as `expand` names them
    urls: list[str] = field(default_factory=list)  # live sites, those of the lists too
    lists: list["SiteList"] = field(default_factory=list)


def sort_inputs(names: list[str], column: str | None = None) -> Inputs:
    """Raises SiteloreError for the first input that is no good, before any work is done."""
    inputs = Inputs()
    for name in names:
        if is_group(name) or is_stream(Path(name)):
            inputs.stored += expand([name])
        elif is_live(name):
            inputs.urls.append(name)
        elif is_url(name) and not is_named_as_data(name):
            raise SiteloreError(f"{name}: a site's URL starts with http:// or https://")
        elif _may_be_list(name):
            inputs.lists.append(_read_list(name, column))
            inputs.urls += inputs.lists[-1].urls()
        else:
            check_input(name)
            inputs.stored += expand([name])
    inputs.stored = list(dict.fromkeys(inputs.stored))
    return inputs


def is_live(name: str) -> bool:
    """Whether the name is that of a site on the web. A file or a folder of the same name comes first."""
    if not looks_like_site(name.strip()) or is_named_as_data(name):
        return False
    return is_url(name) or not os.path.lexists(name.partition("/")[0])


def _may_be_list(name: str) -> bool:
    has_content = os.path.isfile(name) and os.path.getsize(name) > 0  # noqa: PTH113, PTH202
    return has_content and not is_named_as_archive(name) and (is_named_as_table(name) or not input_kind(name))


def _read_list(name: str, column: str | None) -> "SiteList":
    from sitelore.sources.site_lists import NoSitesError, read_site_list

    try:
        return read_site_list(Path(name), column)
    except NoSitesError as error:
        raise SiteloreError(
            f"{name}: not a WARC, ARC, WACZ or HTML file, and no column of it holds sites"
        ) from error
