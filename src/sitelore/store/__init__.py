"""The SQLite file that keeps pages, visits, corrections and profiles."""
