from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Annotated, BinaryIO

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from sitelore.export import FORMATS, write
from sitelore.web.filters import Filtered
from sitelore.web.public import concealed
from sitelore.web.service import Served

router = APIRouter()
_CHUNK_BYTES = 2**18


@router.get("/export", response_class=StreamingResponse, response_description="A file")
def export_sites(
    service: Served,
    filters: Filtered,
    format: Annotated[str, Query(description=", ".join(FORMATS))] = "jsonl",
) -> Response:
    """All the profiles that pass the filters, as a file."""
    # Through a file: a failure is then an error, not a short download, and no slow client holds the store.
    with service.open() as store, ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        write(store, filters.selection(), format, file, concealed)
        on_failure.pop_all()
    headers = {"Content-Disposition": f'attachment; filename="sites{FORMATS[format].extension}"'}
    return StreamingResponse(_chunks(file), headers=headers, media_type=FORMATS[format].media_type)


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
