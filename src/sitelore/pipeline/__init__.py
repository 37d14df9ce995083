"""The pure steps that every engine runs: read, merge and judge."""
