/* Starting the planner leaves the host's signals, locale and rounding mode as they were, and a
 * forked child neither hangs nor crashes. */
#include "harness.h"

#include <fenv.h>
#include <locale.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void in_child(void (*work)(void)) {
    int status;
    pid_t child = fork();
    if (!child) {
        alarm(100);
        work();
        _exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void quantize(void) {
    job j = new_job();
    MUST(run(&j, NULL));
    CHECK(quantized_into(j.out_data));
}

static void plan_something_new(void) {
    job j = new_job_with_workspace();
    REFUSED(plan(&j), 361001, "forked");
}

static void expect_default_signals(void) {
    struct sigaction action;
    for (int number = 1; number < 32; number++)
        CHECK(!sigaction(number, NULL, &action) && action.sa_handler == SIG_DFL);
}

/* A thread that did not block the signal would take it, and end the process. */
static void no_other_thread_takes_signals(void) {
    sigset_t signals;
    int taken;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    MUST(sigprocmask(SIG_BLOCK, &signals, NULL) || kill(getpid(), SIGUSR1));
    usleep(20000);
    MUST(sigwait(&signals, &taken));
}

int main(void) {
    for (int number = 1; number < 32; number++)
        signal(number, SIG_DFL);
    MUST(aclrtSetDevice(0) || fesetround(FE_UPWARD));
    in_child(quantize);
    quantize();
    job refused = new_job();
    refused.out = refused.x;
    EXPECT(plan(&refused), 161002);
    expect_default_signals();
    no_other_thread_takes_signals();
    CHECK(!strcmp(setlocale(LC_ALL, NULL), "C") && fegetround() == FE_UPWARD);
    CHECK(!getenv("LC_CTYPE"));
    in_child(quantize);
    in_child(plan_something_new);
    return 0;
}
