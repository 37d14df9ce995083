from fastapi import APIRouter, Request, Response

from sitelore.web.rendering import render

router = APIRouter()


@router.get("/docs")
def docs(request: Request) -> Response:
    return render(request, "docs", spec=request.app.openapi())
