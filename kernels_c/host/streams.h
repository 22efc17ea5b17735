#pragma once
#include "host.h"

/* Without the lock. */
int32_t synchronize_stream(const char *api, aclrtStream handle, int32_t timeout_ms);
