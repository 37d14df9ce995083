"""Finds postal addresses in text."""
