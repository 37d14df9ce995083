"""Turns a failure into JSON for the API and into a page for people."""

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from sitelore.model.errors import SiteloreError
from sitelore.places.resolve import UnknownPlaceError
from sitelore.web.jobs import BusyError
from sitelore.web.rendering import render

HANDLED = (SiteloreError, HTTPException, RequestValidationError, ModuleNotFoundError)


def explain(request: Request, error: Exception) -> Response:
    status, message = _status_and_message(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if not request.url.path.startswith(("/api/", "/static/")):
        coded = error.message if isinstance(error, SiteloreError) else None
        return render(request, "error", status=status, code=status, message=message, coded=coded)
    advice = {"suggestions": error.suggestions} if isinstance(error, UnknownPlaceError) else {}
    return JSONResponse({"error": message.encode(errors="replace").decode(), **advice}, status, headers)


def _status_and_message(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            first = error.errors()[0]
            return 422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        case ModuleNotFoundError():
            return 501, f"this needs the package {error.name}, which the server lacks"
        case BusyError():
            return 429, str(error)
    return 400, str(error)
