"""Generates labelled text from a language's templates, and estimates the address model from it."""
