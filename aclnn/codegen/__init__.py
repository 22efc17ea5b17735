"""Writes the files that follow from the specs. `make generate` runs it; a test finds stale ones."""
