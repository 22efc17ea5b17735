/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_npu_format_cast.h"
