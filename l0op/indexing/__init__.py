"""Gathers, scatters and compactions."""
