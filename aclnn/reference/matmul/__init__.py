"""Matrix products and their weights."""
