"""Buffer management: the pipe and its queues."""
