#include "worker/link.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "values/codec.h"

static bool opened;
static struct text queued;

void link_open(void)
{
    opened = true;
    fcntl(WORKER_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    fcntl(NOTE_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    fcntl(WORKER_DESCRIPTOR, F_SETFL, 0); /* blocking */
}

bool link_is_open(void)
{
    return opened;
}

void link_queue(rm_value message)
{
    if (opened)
        codec_encode_message(&queued, message);
}

void link_send(rm_value message)
{
    link_queue(message);
    if (descriptor_write(WORKER_DESCRIPTOR, queued.data, queued.size) != 0)
        _exit(EXIT_SUCCESS);
    queued.size = 0;
}

void link_note(const char *step)
{
    static bool names_a_step;
    if (opened && (names_a_step || step[0] != '\0'))
        (void)!pwrite(NOTE_DESCRIPTOR, step, strlen(step) + 1, 0); /* it is only a courtesy */
    names_a_step = step[0] != '\0';
}

static void read_exactly(void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(WORKER_DESCRIPTOR, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            _exit(EXIT_SUCCESS);
        done += count > 0 ? (size_t)count : 0;
    }
}

rm_value link_receive(struct arena *arena)
{
    message_size size;
    read_exactly(&size, sizeof size);
    void *bytes = memory_resize(NULL, size);
    read_exactly(bytes, size);
    rm_value message;
    if (!codec_decode(arena, bytes, size, &message))
        _exit(EXIT_FAILURE);
    free(bytes);
    return message;
}
