"""Turns a failure into JSON for the API and into a page for people."""

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sitelore.language.wording import wording
from sitelore.model.errors import SiteloreError
from sitelore.places.resolve import UnknownPlaceError
from sitelore.web.public import concealed_text
from sitelore.web.refusal import RefusalError, told
from sitelore.web.rendering import language_of, render, sentence

HANDLED = (
    SiteloreError,
    HTTPException,
    RequestValidationError,
    ModuleNotFoundError,
    OSError,
    ClientDisconnect,
)


def explain(request: Request, failure: Exception) -> Response:
    error, db = _as_ours(failure), request.app.state.settings.db
    status, code = (error.status, error.code) if isinstance(error, RefusalError) else (400, None)
    text = sentence(concealed_text(told(error, wording(language_of(request))), db))
    if not request.url.path.startswith(("/api/", "/static/")):
        return render(request, "error", status=status, code=status, message=text)
    english = concealed_text(str(error), db)
    if isinstance(failure, RequestValidationError):
        english += f": {failure.errors()[0]['msg']}"
    body: dict[str, object] = {"error": _encodable(english), "text": _encodable(text), "code": code}
    if isinstance(error, UnknownPlaceError):
        body["suggestions"] = error.suggestions
    headers = failure.headers if isinstance(failure, HTTPException) else None
    return JSONResponse(body, status, {"WWW-Authenticate": "Bearer"} if status == 401 else headers)


def _as_ours(error: Exception) -> SiteloreError:
    match error:
        case SiteloreError():
            return error
        case RequestValidationError():
            *_, name = ("", *(part for part in error.errors()[0]["loc"] if isinstance(part, str)))
            return RefusalError(422, "bad-value", name=name)
        case OSError():
            return RefusalError(507, "no-disk")
        case ModuleNotFoundError():
            return RefusalError(501, "no-package", name=error.name)
    status = error.status_code if isinstance(error, HTTPException) else 400
    return RefusalError(status, {404: "no-page", 405: "wrong-method"}.get(status, "other"))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
