"""Where a site belongs: the clues on each page, and the verdict on them all."""

from sitelore.location.clues import contact_strength, find_clues
from sitelore.location.site import Site
from sitelore.location.verdict import apply_correction, is_parked, locate, weigh

__all__ = ["Site", "apply_correction", "contact_strength", "find_clues", "is_parked", "locate", "weigh"]
