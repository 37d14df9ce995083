"""Readers of archives, folders, tables and logs."""
