"""Types of the language: dtypes, scalars, structs, tensors and parameter blocks."""
