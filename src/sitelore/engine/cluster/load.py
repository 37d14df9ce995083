"""Brings the result of a cluster's scan into a store."""

from collections.abc import Callable

from sitelore.engine.cluster.context import add_context
from sitelore.engine.cluster.facts import load_facts
from sitelore.engine.cluster.folder import CHOSEN, CONTEXT, FACTS, MANIFEST, Folder
from sitelore.engine.cluster.records import Manifest
from sitelore.engine.cluster.slots import Span
from sitelore.engine.judging import refresh
from sitelore.engine.workers import Workers
from sitelore.model.errors import SiteloreError
from sitelore.store import Store


def read_manifest(folder: Folder) -> Manifest:
    """Raises unless the folder holds a finished scan."""
    manifest = next(folder.load([MANIFEST], Manifest)) if folder.has(MANIFEST) else None
    if not manifest:
        raise SiteloreError(f"{folder}: not the --output folder of a `sitelore scan --cluster`")
    if not manifest.context:
        raise SiteloreError(f"{folder}: no scan into it has finished; run the scan again")
    present = {file for name in (FACTS, CHOSEN, CONTEXT) for file in folder.files(name)}
    if missing := sorted({*manifest.facts, *manifest.chosen, manifest.context} - present):
        raise SiteloreError(f"{folder}: {missing[0]} is missing; run the scan again")
    return manifest


def load(
    store: Store,
    folder: Folder,
    manifest: Manifest,
    *,
    jobs: int | None = 1,
    on_progress: Callable[[str, int, int], None] = lambda *_: None,
) -> None:
    """The pages, redirects and visits are loaded, and judged here: a stored profile is only their cache."""
    for done, file in enumerate(files := [*manifest.facts, *manifest.chosen]):
        on_progress("loading", done, len(files))
        load_facts(store, folder, file)
    if manifest.context:
        add_context(store, folder, manifest.context, Span())
    store.update_baseline()
    on_progress("judging", 0, 1)
    with Workers(jobs) as workers:
        refresh(store, workers)
