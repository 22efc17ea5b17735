/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_quantize.h"
