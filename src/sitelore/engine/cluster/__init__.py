"""Runs a scan on Dask, through files: archives to page facts, and page facts to profiles."""
