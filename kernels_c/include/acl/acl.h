/* The runtime: devices, streams, events and memory. Tensors are in aclnn/acl_meta.h. */
#ifndef ACLNN_ACL_ACL_H
#define ACLNN_ACL_ACL_H

#include "acl_mdl.h"
#include "acl_op.h"
#include "acl_rt.h"

#endif
