/* The machine's memory behind a block. What was never written reads as poison, yet costs nothing
 * until a call first uses it. */
#pragma once
#include "host.h"

/* The unit of poisoning and of virtual memory; also the size of a huge page. */
enum { CHUNK_BYTES = 2 << 20 };
enum { POISON = 0xFD };

typedef struct {
    char *start; /* aligned to 512 bytes */
    size_t size;
    /* Either the state of each chunk, or the heap memory that holds a small block. */
    uint8_t *chunks;
    void *heap;
} pages;

/* False without memory. */
bool pages_allocate(pages *p, size_t size);
/* Addresses alone: a whole number of chunks, none of them mapped. */
bool pages_reserve(pages *p, size_t size);
void pages_close(pages *p);
/* Keeps the addresses, and lets the system have the memory. */
void pages_give_back(pages *p);

/* Call it before the bytes [low, high) are used. It spares what the use `replaces` whole. */
void pages_touch(pages *p, size_t low, size_t high, bool replaces);
/* Whether all of those bytes are mapped, or all are not. */
bool pages_are(bool mapped, const pages *p, size_t low, size_t high);
/* These move the content of `physical` to its place in `reserved`, and back if it is `kept`. */
bool pages_map(pages *reserved, size_t offset, pages *physical);
void pages_unmap(pages *reserved, size_t offset, pages *physical, bool kept);
