"""A focused, polite and safe crawler."""
