"""Locates a site by its visitors."""

from sitelore.audience.baseline import measure_baseline
from sitelore.audience.merge import merge_audience
from sitelore.audience.verdict import judge_audience, overall_shares

__all__ = ["judge_audience", "measure_baseline", "merge_audience", "overall_shares"]
