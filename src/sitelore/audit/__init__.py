"""Checks what a site declares against what it shows."""
