"""Instructions, one module for each family."""
