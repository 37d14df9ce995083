"""Scans of single live sites that run in the background, so that their progress can be asked for."""

import secrets
import threading
from dataclasses import replace
from pathlib import Path
from typing import Literal

from msgspec import Struct

from sitelore.crawl import Settings
from sitelore.crawl.targets import plan
from sitelore.engine.inputs import Inputs
from sitelore.model.errors import SiteloreError
from sitelore.model.outcome import Outcome
from sitelore.scanning import ScanOptions, scanning
from sitelore.sources.site_lists import sites_in
from sitelore.store import Store
from sitelore.web.public import concealed_text
from sitelore.web.refusal import RefusalError

MAX_RUNNING = 4
_KEPT = 200


class Job(Struct, kw_only=True):
    id: str
    site: str  # once it is done, the site that a redirect led to
    state: Literal["running", "done", "failed"] = "running"
    pages: list[str] = []  # the URLs read so far
    max_pages: int
    render: bool = False  # a browser takes much memory, so one such scan runs at a time
    outcome: Outcome | None = None
    error: str | None = None  # why it failed


class Jobs:
    def __init__(self, db: Path, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, url: str, render: bool = False) -> Job:
        """A site that is being scanned already gets no second job."""
        if len(sites_in(url)) > 1:
            raise RefusalError(400, "several-sites")
        [target] = plan([url])
        if not target.urls:
            raise RefusalError(400, "not-a-url")
        with self._lock:
            running = {job.site: job for job in self._jobs.values() if job.state == "running"}
            if target.site in running:
                return running[target.site]
            if len(running) >= MAX_RUNNING or (render and any(job.render for job in running.values())):
                raise RefusalError(429, "busy")
            job = Job(
                id=secrets.token_urlsafe(12), site=target.site, max_pages=self._settings.pages, render=render
            )
            ended = [each for each in self._jobs.values() if each.state != "running"]
            self._jobs = {each.id: each for each in (*ended[-_KEPT:], *running.values(), job)}
        # A daemon, so that Ctrl-C waits for no slow site. A site is stored whole or not at all.
        threading.Thread(target=self._run, args=(job, url), daemon=True).start()
        return job

    def catch_up(self) -> None:
        """Judge what another scan has left. Nobody waits for this, since that scan may still be running."""

        def refresh() -> None:
            with Store(self._db, create=False) as store:
                store.refresh()

        threading.Thread(target=refresh, daemon=True).start()

    def get(self, id: str) -> Job | None:
        return self._jobs.get(id)

    def _run(self, job: Job, url: str) -> None:
        try:
            self._scan(job, url)
        except Exception as error:
            job.error, job.state = concealed_text(str(error), self._db), "failed"
            if not isinstance(error, SiteloreError):
                raise

    def _scan(self, job: Job, url: str) -> None:
        options = ScanOptions(
            db=self._db,
            crawling=replace(self._settings, render=job.render),
            refresh=0,
            keep_unreached=False,
            on_page=job.pages.append,
        )
        with scanning(Inputs(urls=[url]), options) as found:
            assert found.crawled
            job.outcome = found.crawled.outcomes[job.site]
            if job.outcome.failed:
                raise SiteloreError(str(job.outcome))
            [profile] = found.profiles
        job.site, job.outcome, job.state = profile.site, profile.outcome, "done"
