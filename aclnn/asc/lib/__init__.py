"""Stand-ins for the vendor libraries that pyasc wraps."""
