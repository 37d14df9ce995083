from fastapi import APIRouter, Request, Response

from sitelore.web.rendering import render

router = APIRouter()


@router.get("/scan")
def scan(request: Request, url: str = "", browser: bool = False) -> Response:
    """These only fill the form: following a link must never start a scan."""
    return render(request, "scan", url=url, browser=browser)
