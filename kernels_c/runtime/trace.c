/* ACLNN_TRACE: a Chrome trace that is whole JSON after every event, so a crash leaves it usable. */
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "internal.h"

FORK_SAFE_MUTEX(trace_lock)
static FILE *trace;
static pid_t owner;
static const char ENDING[] = "\n]\n";

bool trace_open(const char *path) {
    trace = fopen(path, "we");
    if (!trace)
        return false;
    owner = getpid();
    fprintf(trace, "[{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,", owner);
    fprintf(trace, "\"args\":{\"name\":\"aclnn\"}}%s", ENDING);
    return fflush(trace) == 0;
}

static void put_field(const char *before, const char *text) {
    fprintf(trace, "%s\"", before);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(trace, *c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputc('"', trace);
}

/* Not %f, whose decimal mark follows the host's locale. */
static void put_microseconds(const char *name, long long ns) {
    fprintf(trace, ",\"%s\":%lld.%03lld", name, ns / 1000, ns % 1000);
}

void trace_span(const char *category, const char *name, const char *detail, int64_t start_ns) {
    int64_t end_ns = monotonic_ns();
    /* A forked child shares the parent's file position. */
    if (getpid() != owner)
        return;
    pthread_mutex_lock(&trace_lock);
    fseek(trace, 1 - (long)sizeof ENDING, SEEK_END);
    fprintf(trace, ",\n{\"ph\":\"X\",\"pid\":%d,\"tid\":%ld", owner, syscall(SYS_gettid));
    put_microseconds("ts", start_ns);
    put_microseconds("dur", end_ns - start_ns);
    put_field(",\"cat\":", category);
    put_field(",\"name\":", name);
    put_field(",\"args\":{\"detail\":", detail);
    fprintf(trace, "}}%s", ENDING);
    fflush(trace);
    pthread_mutex_unlock(&trace_lock);
}
