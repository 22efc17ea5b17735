"""From what a file lists to a call: drawing the data, repairing it, deriving the outputs."""
