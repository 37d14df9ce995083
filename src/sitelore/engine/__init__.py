"""Runs the pipeline: in this process, on a pool or on a cluster."""
