#include "pages.h"

#include <sys/mman.h>
#include <unistd.h>

enum { ALIGNMENT = 512, LARGEST_ON_HEAP = 32 << 10, SMALLEST_PAGE = 4096 };
/* Reads as NaN in FLOAT16, and as about -4e37 in FLOAT and BF16. */
enum { UNMAPPED, UNTOUCHED, TOUCHED };

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static size_t chunk_count(const pages *p) {
    return round_up(p->size, CHUNK_BYTES) / CHUNK_BYTES;
}

static bool map_addresses(pages *p, size_t size, int protection) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t alignment = size < CHUNK_BYTES ? page : CHUNK_BYTES, spare = alignment - page;
    *p = (pages){.size = round_up(size, page)};
    char *mapped = mmap(NULL, p->size + spare, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return false;
    size_t lead = round_up((uintptr_t)mapped, alignment) - (uintptr_t)mapped;
    p->start = mapped + lead;
    if (lead)
        munmap(mapped, lead);
    if (spare > lead)
        munmap(p->start + p->size, spare - lead);
    if (spare)
        madvise(p->start, p->size, MADV_HUGEPAGE);
    if (!(p->chunks = calloc(chunk_count(p), 1)))
        munmap(p->start, p->size);
    return p->chunks;
}

bool pages_allocate(pages *p, size_t size) {
    if (size > LARGEST_ON_HEAP)
        return map_addresses(p, size, PROT_READ | PROT_WRITE) &&
               memset(p->chunks, UNTOUCHED, chunk_count(p));
    /* Not posix_memalign, which cannot reuse its own freed blocks: the heap would keep growing. */
    *p = (pages){.size = size, .heap = malloc(size + ALIGNMENT)};
    if (p->heap)
        p->start = memset((char *)p->heap + -(uintptr_t)p->heap % ALIGNMENT, POISON, size);
    return p->heap;
}

bool pages_reserve(pages *p, size_t size) {
    return map_addresses(p, round_up(size, CHUNK_BYTES), PROT_NONE);
}

void pages_close(pages *p) {
    if (p->chunks)
        munmap(p->start, p->size);
    free(p->chunks);
    free(p->heap);
}

void pages_give_back(pages *p) {
    if (p->chunks)
        madvise(p->start, p->size, MADV_DONTNEED);
}

/* A device pointer can be dereferenced here, and what a program wrote through one must stay. */
static bool is_resident(char *chunk, size_t size) {
    unsigned char resident[CHUNK_BYTES / SMALLEST_PAGE] = {0}, any = 0;
    mincore(chunk, size, resident);
    for (size_t i = 0; i < sizeof resident; i++)
        any |= resident[i];
    return any & 1;
}

void pages_touch(pages *p, size_t low, size_t high, bool replaces) {
    for (size_t i = low / CHUNK_BYTES; p->chunks && i * CHUNK_BYTES < high; i++) {
        if (p->chunks[i] != UNTOUCHED)
            continue;
        p->chunks[i] = TOUCHED;
        size_t first = i * CHUNK_BYTES;
        size_t size = p->size - first < CHUNK_BYTES ? p->size - first : CHUNK_BYTES;
        bool is_replaced = replaces && low <= first && first + size <= high;
        if (!is_replaced && !is_resident(p->start + first, size))
            memset(p->start + first, POISON, size);
    }
}

bool pages_are(bool mapped, const pages *p, size_t low, size_t high) {
    if (high > p->size)
        return false;
    for (size_t i = low / CHUNK_BYTES; i * CHUNK_BYTES < high; i++)
        if ((p->chunks[i] != UNMAPPED) != mapped)
            return false;
    return true;
}

static pages part_of(const pages *whole, size_t offset, size_t size) {
    return (pages){whole->start + offset, size, whole->chunks + offset / CHUNK_BYTES, NULL};
}

/* Copying keeps the memory private to the process and on huge pages, as sharing it would not. */
static void move_content(pages *to, pages *from) {
    for (size_t i = 0; i < chunk_count(from); i++) {
        to->chunks[i] = from->chunks[i];
        if (from->chunks[i] != TOUCHED)
            continue;
        pages chunk = part_of(from, i * CHUNK_BYTES, CHUNK_BYTES);
        memcpy(to->start + i * CHUNK_BYTES, chunk.start, CHUNK_BYTES);
        pages_give_back(&chunk);
    }
}

bool pages_map(pages *reserved, size_t offset, pages *physical) {
    pages place = part_of(reserved, offset, physical->size);
    if (mprotect(place.start, place.size, PROT_READ | PROT_WRITE))
        return false;
    move_content(&place, physical);
    return true;
}

void pages_unmap(pages *reserved, size_t offset, pages *physical, bool kept) {
    pages place = part_of(reserved, offset, physical->size);
    if (kept)
        move_content(physical, &place);
    pages_give_back(&place);
    mprotect(place.start, place.size, PROT_NONE);
    memset(place.chunks, UNMAPPED, chunk_count(&place));
}
