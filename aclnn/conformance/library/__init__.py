"""Drives any libopapi.so through its public C calls, in a process of its own."""
