"""The JSON API: one file a topic. A route's docstring is its documentation."""

from fastapi import APIRouter

from sitelore.web.api import corrections, export, map, overview, places, scans, search, sites
from sitelore.web.api.replies import FAILURES

router = APIRouter(responses=FAILURES)
for topic in (search, sites, export, overview, corrections, scans, map, places):
    router.include_router(topic.router)
