/* Basic types and every aclError code. */
#ifndef ACLNN_ACL_ACL_BASE_H
#define ACLNN_ACL_ACL_BASE_H

#include "acl_base_rt.h"
#include "error_codes/rt_error_codes.h"

#endif
