/* Which instruction sets this CPU has, and each one's build of a kernel. */
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "internal.h"
#include "kernels/amx.h"
#include "kernels/registry.h"

const char *aclnn_rt_isa_name(int isa) {
    static const char *const names[ISA_COUNT] = {"portable", "avx2", "avx512", "neon"};
    return names[isa];
}

bool aclnn_rt_isa_supported(int isa) {
#if defined(__x86_64__)
    /* Every CPU with these two has F16C as well, which older compilers cannot ask about. */
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (isa == ISA_AVX2)
        return avx2;
    if (isa == ISA_AVX512)
        return avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
#else
    if (isa == ISA_NEON)
        return true;
#endif
    return isa == ISA_PORTABLE;
}

static bool amx_is_granted;

/* Linux refuses if the CPU has no AMX, or if a signal stack of the host is too small for it. Every
 * CPU with AMX has its 8-bit instructions. */
static void ask_for_amx(void) {
#if defined(__x86_64__)
    enum { REQUEST_PERMISSION = 0x1023, TILE_DATA = 18 };
    amx_is_granted = !syscall(SYS_arch_prctl, REQUEST_PERMISSION, TILE_DATA);
#endif
}

bool kernel_may_use_amx(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    return aclnn_rt_settings()->amx && !pthread_once(&once, ask_for_amx) && amx_is_granted;
}

aclnn_kernel_fn aclnn_rt_find_kernel(const char *name, int isa) {
    for (const kernel_entry *const *slot = __start_aclnn_kernels; slot < __stop_aclnn_kernels;
         slot++)
        if (!strcmp((*slot)->name, name) && !strcmp((*slot)->isa, aclnn_rt_isa_name(isa)))
            return (*slot)->run;
    return NULL;
}
