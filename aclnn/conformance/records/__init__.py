"""One module for each family of APIs; importing it registers their records."""
