"""Where a site belongs: the clues on each page, and the verdict on them all."""

from sitelore.location.clues import contact_strength, find_clues
from sitelore.location.verdict import apply_correction, locate

__all__ = ["apply_correction", "contact_strength", "find_clues", "locate"]
