#pragma once
#include <stdbool.h>
#include <stdint.h>

/* The numbers of PyPTO's CastMode. */
enum { CAST_RINT = 1, CAST_ROUND, CAST_FLOOR, CAST_CEIL, CAST_TRUNC, CAST_ODD };

enum { TILE_MAX_RANK = 4 };
