/* Finds the loop engine's operations. Plans name them, and so hold no address. */
#include <stdlib.h>
#include <string.h>

#include "kernels/elementwise/operation_registry.h"

extern const operation_entry *__start_aclnn_operations[] __attribute__((visibility("hidden")));
extern const operation_entry *__stop_aclnn_operations[] __attribute__((visibility("hidden")));

static int compare_entries(const void *first, const void *second) {
    const operation_entry *a = *(const operation_entry *const *)first;
    const operation_entry *b = *(const operation_entry *const *)second;
    if (a->compute_type != b->compute_type)
        return a->compute_type - b->compute_type;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->isa, b->isa);
}

static size_t entry_count(void) {
    return (size_t)(__stop_aclnn_operations - __start_aclnn_operations);
}

__attribute__((constructor)) static void sort_entries(void) {
    qsort(__start_aclnn_operations, entry_count(), sizeof(void *), compare_entries);
}

const operation_entry *find_operation(const char *name, int32_t compute_type, const char *isa) {
    const operation_entry *wanted = &(operation_entry){name, isa, compute_type, 0, NULL};
    const operation_entry **found =
        bsearch(&wanted, __start_aclnn_operations, entry_count(), sizeof wanted, compare_entries);
    if (found)
        return *found;
    return strcmp(isa, "portable") ? find_operation(name, compute_type, "portable") : NULL;
}

int32_t aclnn_rt_operation_result(const char *name, int32_t compute_type) {
    const operation_entry *entry = find_operation(name, compute_type, "portable");
    return entry ? entry->result_type : -1;
}
