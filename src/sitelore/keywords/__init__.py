"""Finds what a text or a site is about."""
