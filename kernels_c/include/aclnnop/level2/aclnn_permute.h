/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_permute.h"
