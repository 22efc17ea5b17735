"""`aclnn package`: an author's specs as headers and a libcust_opapi.so."""
