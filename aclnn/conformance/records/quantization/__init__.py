"""Quantizers and their parameters."""
