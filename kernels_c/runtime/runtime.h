/* The runtime, as the Python modules and the acl* entry points see it. */
#pragma once
#include "base.h"
#include "plan.h"
#include "run.h"
#include "stream.h"
