"""The JSON API: one file a topic. A route's docstring is its documentation."""

from fastapi import APIRouter

from sitelore.web.api import corrections, export, lists, map, overview, places, scans, search, sites, visits
from sitelore.web.api.replies import FAILURES

router = APIRouter(responses=FAILURES)
for topic in (search, sites, export, overview, corrections, scans, lists, visits, map, places):
    router.include_router(topic.router)
