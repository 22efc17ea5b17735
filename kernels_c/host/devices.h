/* The devices. Every one is this machine; they differ only in their numbers. */
#pragma once
#include "host.h"

enum { DEVICE_COUNT = 8 };

int32_t check_device(const char *api, int64_t device);

/* The rest needs the lock. */

/* How often the device has lost its last context, and with it its memory and its peers. */
uint64_t device_resets(int32_t device);
void note_device_reset(int32_t device);
bool reaches_memory_of(int32_t device, int32_t peer);
void set_peer_access(int32_t device, int32_t peer, bool is_enabled);
