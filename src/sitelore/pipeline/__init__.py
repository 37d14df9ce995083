"""The pure steps that every engine runs: read a page, merge a site's facts, judge the site."""

from sitelore.pipeline.judging import judge
from sitelore.pipeline.merging import merge
from sitelore.pipeline.reading import read

__all__ = ["judge", "merge", "read"]
