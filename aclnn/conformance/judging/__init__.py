"""Whether an output is near enough to the expected one, and if not, where it is worst."""
