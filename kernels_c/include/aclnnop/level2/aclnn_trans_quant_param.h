/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_trans_quant_param.h"
