/* Runs recorded launches through libaclnn.so and compares every byte. recording.py writes the file.
 *
 *     replay FILE
 *
 * It needs no Python, so it runs under any emulator. Exits with 1 if a launch differs. */
#include <fenv.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/runtime.h"

enum { MAX_OPERANDS = 64 };
enum { ABSENT, INPUT, OUTPUT, SCRATCH, UPDATED };
enum { JUNK = 0xA5, GUARD_BYTES = 256, MOST_REPORTS = 20 };
/* Each operand ends where a fence begins, so that even reading past it is a crash. */
enum { ROOM_BYTES = 16 << 20, FENCE_BYTES = 1 << 16, SLOT_BYTES = ROOM_BYTES + FENCE_BYTES };

typedef struct {
    int64_t role, size;
    uint8_t *memory;
    /* An input's own bytes, or those that an output must get. */
    const uint8_t *expected;
} operand;

static const uint8_t *cursor;
static const char *label = "";

static void give_up(const char *reason) {
    printf("%s: %s\n", label, reason);
    exit(2);
}

static void report_crash(int signal) {
    dprintf(STDOUT_FILENO, "%s: %s\n", label, strsignal(signal));
    _exit(2);
}

static int64_t read_number(void) {
    int64_t number;
    memcpy(&number, cursor, sizeof number);
    cursor += sizeof number;
    return number;
}

static const void *read_bytes(void) {
    int64_t padded_size = read_number();
    cursor += padded_size;
    return cursor - padded_size;
}

static const uint8_t *open_recording(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END))
        give_up("cannot open the recording");
    long size = ftell(file);
    cursor = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    fclose(file);
    if (cursor == MAP_FAILED)
        give_up("cannot map the recording");
    return cursor + size;
}

static uint8_t *map_slots(void) {
    uint8_t *slots =
        mmap(NULL, MAX_OPERANDS * SLOT_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < MAX_OPERANDS; i++)
        if (slots == MAP_FAILED ||
            mprotect(slots + i * SLOT_BYTES, ROOM_BYTES, PROT_READ | PROT_WRITE))
            give_up("cannot map room for the operands");
    return slots;
}

/* The slots stand in for the plan's workspace. */
static operand place_operand(uint8_t *slots, int index, aclnn_operand *place) {
    int64_t role = read_number(), size = read_number(), first_element = read_number();
    if (size > ROOM_BYTES - GUARD_BYTES)
        give_up("an operand is too large");
    int64_t start = index * SLOT_BYTES + ROOM_BYTES - size;
    operand o = {role, size, slots + start, read_bytes()};
    memset(o.memory - GUARD_BYTES, JUNK, (size_t)(GUARD_BYTES + size));
    const uint8_t *before_update = read_bytes();
    if (role == INPUT || role == UPDATED)
        memcpy(o.memory, role == INPUT ? o.expected : before_update, (size_t)size);
    *place =
        (aclnn_operand){role == ABSENT ? SOURCE_ABSENT : SOURCE_WORKSPACE, start + first_element};
    return o;
}

static const char *difference_in(const operand *o, int index) {
    static char text[MESSAGE_BYTES];
    const uint8_t *guard = o->memory - GUARD_BYTES;
    if (*guard != JUNK || memcmp(guard, guard + 1, GUARD_BYTES - 1)) {
        snprintf(text, sizeof text, "bytes before operand %d were written", index);
        return text;
    }
    if (o->role == SCRATCH || !memcmp(o->memory, o->expected, (size_t)o->size))
        return NULL;
    int64_t at = 0;
    while (o->memory[at] == o->expected[at])
        at++;
    snprintf(text, sizeof text, "byte %" PRId64 " of operand %d is %02x, and was recorded as %02x",
             at, index, o->memory[at], o->expected[at]);
    return text;
}

/* NULL, or how the next launch differs from its recording. */
static const char *replay_launch(uint8_t *slots) {
    label = read_bytes();
    aclnn_step step = {.op_type = read_bytes(), .text = label};
    for (int isa = 0; isa < ISA_COUNT; isa++)
        step.kernels[isa] = aclnn_rt_find_kernel(step.op_type, isa);
    step.params = read_bytes();
    int64_t recorded_status = read_number();
    step.operand_count = (int32_t)read_number();
    operand operands[MAX_OPERANDS];
    aclnn_operand places[MAX_OPERANDS];
    step.operands = places;
    for (int i = 0; i < step.operand_count; i++)
        operands[i] = place_operand(slots, i, &places[i]);

    aclnn_plan *plan = aclnn_rt_plan_new();
    if (!plan)
        give_up("no memory for a plan");
    *plan = (aclnn_plan){.api = "replay", .steps = &step, .step_count = 1};
    int32_t status = aclnn_rt_run(plan, NULL, slots, NULL);
    aclnn_rt_plan_release(plan);

    if (status != recorded_status)
        return status ? aclnn_rt_last_failure()->message : "the kernel missed a fault in its data";
    if (fegetround() != FE_UPWARD)
        return "the host's rounding mode was not restored";
    const char *difference = NULL;
    for (int i = 0; i < step.operand_count && !difference; i++)
        difference = difference_in(&operands[i], i);
    return difference;
}

int main(int count, char **arguments) {
    label = arguments[0];
    if (count != 2)
        give_up("expected the path of a recording");
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGSEGV, report_crash);
    signal(SIGILL, report_crash);
    /* No result may depend on the host's floating-point mode. */
    fesetround(FE_UPWARD);

    const uint8_t *end = open_recording(arguments[1]);
    uint8_t *slots = map_slots();
    int launches = 0, differing = 0;
    for (; cursor < end; launches++) {
        const char *difference = replay_launch(slots);
        if (difference && ++differing <= MOST_REPORTS)
            printf("%s: %s\n", label, difference);
    }
    printf("%s: %d launches, %d differ\n", aclnn_rt_isa_name(aclnn_rt_settings()->isa), launches,
           differing);
    return differing > 0;
}
