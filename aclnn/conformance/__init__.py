"""Conformance: one test record for each API, and the means to run it."""
