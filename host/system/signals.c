#include "system/signals.h"

#include <uv.h>

#include "base/memory.h"

#ifdef _WIN32
static const int interrupts[] = {SIGINT, SIGBREAK, SIGHUP}; /* the last: the console is closed */
#else
static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
#endif

static void (*handler)(int signal);

static void on_signal(uv_signal_t *handle, int signal)
{
    (void)handle;
    handler(signal);
}

void signals_on_interrupt(void (*interrupted)(int signal))
{
    static uv_signal_t handles[COUNT_OF(interrupts)];
    handler = interrupted;
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
#ifndef _WIN32
        if (interrupts[i] == SIGHUP && signal(SIGHUP, SIG_IGN) == SIG_IGN)
            continue; /* started by nohup */
#endif
        uv_signal_init(uv_default_loop(), &handles[i]);
        uv_signal_start(&handles[i], on_signal, interrupts[i]);
        uv_unref((uv_handle_t *)&handles[i]);
    }
}
