"""Sends the model's records as JSON, and describes them in the OpenAPI document."""

from typing import Any

import msgspec
from fastapi import Depends, FastAPI, Response
from fastapi.security import HTTPBearer
from msgspec import Struct

from sitelore.web.public import concealed_json
from sitelore.web.security import may_write

_REFERENCE = "#/components/schemas/{name}"
_records: list[type] = []


class Failure(Struct):
    error: str
    text: str = ""  # the same as a sentence, in the language of the request
    code: str | None = None  # for what the server itself declines
    suggestions: list[str] = []  # near spellings of an unknown place


def reply(record: Struct, status: int = 200) -> Response:
    return Response(concealed_json(record), status, media_type="application/json")


def gives(record: type, status: int | str = 200) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`. FastAPI can describe only Pydantic's types by itself."""
    _records.append(record)
    schema = {"$ref": _REFERENCE.format(name=record.__name__)}
    return {status: {"description": record.__name__, "content": {"application/json": {"schema": schema}}}}


def add_schemas(app: FastAPI) -> None:
    describe_routes = app.openapi

    def describe() -> dict[str, Any]:
        document = describe_routes()
        document["components"]["schemas"] |= msgspec.json.schema_components(
            _records, ref_template=_REFERENCE
        )[1]
        return document

    app.openapi = describe  # type: ignore[method-assign]


FAILURES = gives(Failure, "4XX")
WRITES = [Depends(HTTPBearer(auto_error=False)), Depends(may_write)]  # the first only documents the token
