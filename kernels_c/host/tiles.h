/* The bytes that were converted to FRACTAL_NZ in place. Only a descriptor records that, so a fresh
 * one lets a program garble a weight with no error from the chip. This needs the lock. */
#pragma once
#include "blocks.h"

int32_t check_tiles(int32_t status, const char *api, const use *u);
/* For a use that writes or frees. Without memory, it only loses a warning. */
void update_tiles(const use *u);
