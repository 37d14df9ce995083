from pathlib import PurePath
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from msgspec import Struct
from pydantic import BaseModel, Field

from sitelore.web.api.replies import WRITES, gives, reply
from sitelore.web.api.uploads import AS_BODY, Uploaded
from sitelore.web.list_rows import MarkedRow
from sitelore.web.lists import ListCheck
from sitelore.web.service import Served

router = APIRouter(prefix="/lists")
Kind = Literal["differs", "failed", "changed"]


class ListChecks(Struct):
    lists: list[ListCheck]


class MarkedRows(Struct):
    total: int
    rows: list[MarkedRow]


class Choices(BaseModel):
    columns: dict[str, Literal["sites", "place", "name", "number", "industry"]] | None = Field(
        None, examples=[{"Website": "sites", "City": "place"}]
    )
    fetch_again: bool = False
    render: bool | None = None


@router.post("", status_code=201, dependencies=WRITES, responses=gives(ListCheck, 201), openapi_extra=AS_BODY)
def add_list(service: Served, upload: Uploaded) -> Response:
    """Takes a spreadsheet or a text of sites, and guesses what its columns hold. Nothing is fetched yet."""
    return reply(service.lists.add(*upload), 201)


@router.get("", dependencies=WRITES, responses=gives(ListChecks))
def get_lists(service: Served) -> Response:
    """All the lists, newest first. Whoever has a list's id can read it, so this needs the token."""
    return reply(ListChecks(service.lists.all()))


@router.post("/{id}/start", status_code=202, dependencies=WRITES, responses=gives(ListCheck, 202))
def start_list(service: Served, id: str, choices: Choices | None = None) -> Response:
    """Checks a list in the background, or goes on with one that was stopped."""
    choices = choices or Choices(columns=None)
    return reply(service.lists.start(id, choices.columns, choices.fetch_again, choices.render), 202)


@router.post("/{id}/stop", dependencies=WRITES, responses=gives(ListCheck))
def stop_list(service: Served, id: str) -> Response:
    """Stops a check. Its workbook has the sites that were finished."""
    return reply(service.lists.stop(id))


@router.get("/{id}", responses=gives(ListCheck))
def get_list(service: Served, id: str) -> Response:
    """How far a check has come."""
    return reply(service.lists.get(id))


@router.get("/{id}/rows", responses=gives(MarkedRows))
def get_rows(
    service: Served,
    id: str,
    kind: Kind | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The rows that differ from their sites, that could not be fetched, or whose sites have changed."""
    rows = service.lists.rows(service.lists.get(id), kind)
    return reply(MarkedRows(len(rows), rows[offset : offset + limit]))


@router.get("/{id}/workbook", response_class=FileResponse, response_description="A file")
def get_workbook(service: Served, id: str) -> Response:
    """The list with the results, as `sitelore scan -o` writes it."""
    check = service.lists.get(id)
    path = service.lists.workbook(check)
    return FileResponse(path, filename=f"{PurePath(check.name).stem}-checked{path.suffix}")


@router.delete("/{id}", status_code=204, dependencies=WRITES, response_description="Nothing")
def remove_list(service: Served, id: str) -> None:
    """Deletes a list and its results. Its sites stay in the store."""
    service.lists.remove(id)
