/* Borrows the threads of a libgomp that the process has already loaded, as torch does. Its idle
 * threads spin for long, so a second pool beside them would run at half speed. */
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

#include "internal.h"

typedef void (*parallel_fn)(void (*work)(void *), void *argument, unsigned threads, unsigned flags);

/* Only the holder of the pool's lock gets here. */
static parallel_fn gomp_parallel;
static unsigned long long libraries_searched;
static bool forked;

static void note_fork(void) {
    forked = true;
}

/* A team does not survive a fork, even one from before we were loaded; the kernel knows of that. */
__attribute__((constructor)) static void watch_for_forks(void) {
    enum { FORKED_WITHOUT_EXEC = 0x40 };
    pthread_atfork(NULL, NULL, note_fork);
    char line[512] = "";
    FILE *stat = fopen("/proc/self/stat", "re");
    const char *fields = stat && fgets(line, sizeof line, stat) ? strrchr(line, ')') : NULL;
    unsigned flags;
    forked = !fields || sscanf(fields, ") %*c %*d %*d %*d %*d %*d %u", &flags) != 1 ||
             flags & FORKED_WITHOUT_EXEC;
    if (stat)
        fclose(stat);
}

typedef struct {
    unsigned long long libraries_loaded;
    char path[4096];
} search;

/* By prefix, since wheels rename their copy to libgomp-<hash>.so.1. */
static int find_libgomp(struct dl_phdr_info *library, size_t size, void *argument) {
    (void)size;
    search *s = argument;
    s->libraries_loaded = library->dlpi_adds;
    if (library->dlpi_adds == libraries_searched)
        return 1;
    if (!strstr(library->dlpi_name, "/libgomp"))
        return 0;
    snprintf(s->path, sizeof s->path, "%s", library->dlpi_name);
    return 1;
}

bool run_on_openmp_team(void (*work)(void *), void *argument, int threads) {
    if (forked)
        return false;
    if (!gomp_parallel) {
        search s;
        s.path[0] = '\0';
        dl_iterate_phdr(find_libgomp, &s);
        libraries_searched = s.libraries_loaded;
        void *library = s.path[0] ? dlopen(s.path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
        gomp_parallel = library ? (parallel_fn)dlsym(library, "GOMP_parallel") : NULL;
    }
    if (gomp_parallel)
        gomp_parallel(work, argument, (unsigned)threads, 0);
    return gomp_parallel;
}
