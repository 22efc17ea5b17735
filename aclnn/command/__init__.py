"""The `aclnn` command."""
