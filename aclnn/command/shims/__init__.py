"""`aclnn run` puts this folder on the PYTHONPATH of the processes that a program starts."""
