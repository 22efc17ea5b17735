/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_dynamic_quant_v3.h"
