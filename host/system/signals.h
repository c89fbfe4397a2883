/* Ctrl-C and its kin, as callbacks from the loop, so that none arrives halfway through a commit. */
#pragma once

/* These handlers do not keep the loop running. */
void signals_on_interrupt(void (*interrupted)(int signal));
