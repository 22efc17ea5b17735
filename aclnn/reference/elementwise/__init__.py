"""The elementwise APIs. But for Cast, each gives its result in the dtype that it computes in."""
