/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_ascend_anti_quant.h"
