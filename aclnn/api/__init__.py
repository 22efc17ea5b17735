"""A Python caller's side: from array to descriptor to call to result."""
