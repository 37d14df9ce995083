from fastapi import APIRouter, Request, Response

from sitelore.web.rendering import render

router = APIRouter()


@router.get("/scan")
def scan(request: Request, url: str = "") -> Response:
    """`url` only fills the box: following a link must never start a scan."""
    return render(request, "scan", url=url)
