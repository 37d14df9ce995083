"""Takes a file that is sent as a request's whole body."""

import re
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Query, Request

AS_BODY: dict[str, Any] = {
    "requestBody": {
        "description": "The file",
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
_ENDING = re.compile(r"(?:\.[a-z0-9]{1,5}){1,2}\Z")


class Upload(NamedTuple):
    path: Path
    name: str


async def _receive(
    request: Request, name: Annotated[str, Query(max_length=200, description="The file's name.")] = "list.txt"
) -> AsyncIterator[Upload]:
    """Only the ending of the visitor's name for it becomes part of a path."""
    ending = _ENDING.search(name.lower())
    with TemporaryDirectory(prefix="sitelore-") as folder:
        path = Path(folder, f"upload{ending[0] if ending else ''}")
        with path.open("wb") as out:
            async for chunk in request.stream():
                out.write(chunk)
        yield Upload(path, name)


Uploaded = Annotated[Upload, Depends(_receive)]
