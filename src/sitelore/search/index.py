"""The search index of one store."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Self, TypeVar

import tantivy

from sitelore.model.errors import SiteloreError
from sitelore.model.place import Place
from sitelore.model.search import Results
from sitelore.search import following
from sitelore.search.following import Progress
from sitelore.search.hits import describe
from sitelore.search.query import parse_query
from sitelore.search.ranking import Ranking
from sitelore.store import Store
from sitelore.store.feed import INDEX_LOCK, Feed, Position, clear_index
from sitelore.store.selection import require_divisions

T = TypeVar("T")
MAX_RESULTS = 10_000
_PAGES_WORTH_WAITING_FOR = 1000


def _quiet(done: int, total: int) -> None:
    pass


class Index:
    """Serves any number of threads: it keeps the store's path, and opens the store for each call."""

    def __init__(self, store: Store) -> None:
        self._path = store.path.absolute()
        self._folder = store.feed.index_folder
        self._stand_in: TemporaryDirectory[str] | None = None
        self._syncing = threading.Lock()
        self._view: tuple[tantivy.Searcher, Position | None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._view = None  # which also stops a sync in the background
        with self._syncing:
            if self._stand_in:
                self._stand_in.cleanup()

    def sync(self, on_progress: Progress = _quiet) -> None:
        """Index the sites that were judged since the last time. `search` does so by itself."""
        with Store(self._path, create=False) as store:
            self._mending(lambda: self._advance(store.feed, on_progress))

    def search(
        self,
        query: str,
        near: Place | str | None = None,
        limit: int = 10,
        offset: int = 0,
        *,
        only_here: bool = False,
        industry: str | None = None,
        as_typed: bool = False,
        place_in_query: bool = True,
    ) -> Results:
        """The best page of each site. A place named in the query takes the place of `near`.

        A text for `near` is read as people type places. docs/search.md describes the other options.
        """
        if limit < 1 or offset < 0 or offset + limit > MAX_RESULTS:
            raise SiteloreError(
                f"a search gives results 1 to {MAX_RESULTS:,}, not {offset + 1} to {offset + limit}"
            )

        divisions = require_divisions(industry) if industry else ()

        def answer() -> Results:
            searcher = self._searcher(store.feed)
            parsed = parse_query(searcher, query, near, as_typed=as_typed, place_in_query=place_in_query)
            ranking = Ranking(searcher, parsed, only_here, divisions)
            ranked = list(islice(ranking, offset + limit + 1))
            hits = (describe(store.feed, searcher, each, parsed) for each in ranked[offset:][:limit])
            results = Results(
                hits=list(filter(None, hits)), more=len(ranked) > offset + limit, corrected=parsed.corrected
            )
            if parsed.located:
                results.near, results.namesakes, results.near_is_corrected = parsed.located
                results.near_from_query = bool(parsed.place_words)
                results.local = ranking.standing_of_local_sites(ranked[0]) if ranked else "none"
            return results

        with Store(self._path, create=False) as store:
            return self._mending(answer)

    def _searcher(self, feed: Feed) -> tantivy.Searcher:
        """An up-to-date view, or the last one while much is to be indexed or another thread is at it."""
        view, goal = self._view, feed.position()
        if not view:
            return self._advance(feed)
        searcher, reached = view
        if reached == goal or self._syncing.locked():
            return searcher
        if following.pages_behind(feed, reached) <= _PAGES_WORTH_WAITING_FOR:
            return self._advance(feed)
        threading.Thread(target=self._sync_until_closed).start()
        return searcher

    def _sync_until_closed(self) -> None:
        def check(*_: int) -> None:
            if not (self._view and threading.main_thread().is_alive()):
                raise CancelledError

        with suppress(CancelledError):
            self.sync(check)

    def _advance(self, feed: Feed, on_progress: Progress = _quiet) -> tantivy.Searcher:
        with self._syncing:
            searcher = self._current(feed.position()) or self._updated(feed, on_progress)
            self._view = searcher, following.index_position(searcher)
            return searcher

    def _current(self, goal: Position) -> tantivy.Searcher | None:
        """The last view or the index on disk, if it is up to date."""
        if (view := self._view) and view[1] == goal:
            return view[0]
        with suppress(ValueError, OSError):
            if tantivy.Index.exists(str(self._folder)):
                searcher = following.open_folder(self._folder).searcher()
                return searcher if following.index_position(searcher) == goal else None
        return None

    def _updated(self, feed: Feed, on_progress: Progress, *, afresh: bool = False) -> tantivy.Searcher:
        from filelock import FileLock

        folder = self._writable_folder()
        with FileLock(folder / INDEX_LOCK):
            if afresh:
                clear_index(folder)
            return following.catch_up(folder, feed, on_progress)

    def _writable_folder(self) -> Path:
        try:
            self._folder.mkdir(exist_ok=True)
            TemporaryFile(dir=self._folder).close()
        except OSError:
            self._stand_in = TemporaryDirectory(prefix="sitelore-", ignore_cleanup_errors=True)
            self._folder = Path(self._stand_in.name)
        return self._folder

    def _mending(self, work: Callable[[], T]) -> T:
        """Do the work; if the index proves damaged, build it anew and try once more."""
        try:
            return work()
        except BaseException as error:
            if not _is_from_tantivy(error):
                raise
        try:
            with self._syncing, Store(self._path, create=False) as store:
                self._view = None
                self._updated(store.feed, _quiet, afresh=True)
            return work()
        except ValueError as error:
            raise SiteloreError(f"{self._folder}: the search index cannot be built: {error}") from error


def _is_from_tantivy(error: BaseException) -> bool:
    # It raises plain ValueErrors. A Rust panic is no Exception, and its class cannot be imported.
    return type(error) is ValueError or type(error).__name__ == "PanicException"
