"""One file a view. Each fills the template of its name."""

from fastapi import APIRouter

from sitelore.web.views import docs, lists, overview, scan, search, site, sites

router = APIRouter()
for view in (search, sites, site, overview, scan, lists, docs):
    router.include_router(view.router)
