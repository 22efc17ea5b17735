"""Benchmarks. Each module with a `main()` is one; `make bench ONLY=name` runs it alone."""
