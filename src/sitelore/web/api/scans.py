from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from sitelore.web.api.replies import WRITES, gives, reply
from sitelore.web.jobs import Job
from sitelore.web.refusal import RefusalError
from sitelore.web.service import Served

router = APIRouter()


class NewScan(BaseModel):
    url: str = Field(examples=["example.org"])
    render: bool = False


@router.post("/scans", status_code=202, dependencies=WRITES, responses=gives(Job, 202))
def start_scan(service: Served, new: NewScan) -> Response:
    """Fetches a site into the store, in the background."""
    return reply(service.jobs.start(new.url, new.render), 202)


@router.get("/scans/{id}", responses=gives(Job))
def get_scan(service: Served, id: str) -> Response:
    """How far a scan has come."""
    if job := service.jobs.get(id):
        return reply(job)
    raise RefusalError(404, "no-scan")
