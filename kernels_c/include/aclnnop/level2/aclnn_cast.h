/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_cast.h"
