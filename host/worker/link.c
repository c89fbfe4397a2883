#include "worker/link.h"

#include <stdlib.h>

#include "disk/descriptors.h"
#include "system/system.h"
#include "values/codec.h"

static bool opened;
static struct text queued;

void link_open(void)
{
    opened = true;
    system_adopt_descriptor(WORKER_DESCRIPTOR);
    system_adopt_descriptor(NOTE_DESCRIPTOR);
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
        _Exit(EXIT_SUCCESS);
    queued.size = 0;
}

void link_note(const char *step)
{
    static bool names_a_step;
    if (opened && (names_a_step || step[0] != '\0'))
        descriptor_write_start(NOTE_DESCRIPTOR, step, strlen(step) + 1); /* only a courtesy */
    names_a_step = step[0] != '\0';
}

static void read_exactly(void *bytes, size_t size)
{
    size_t count = 0;
    if (descriptor_read(WORKER_DESCRIPTOR, bytes, size, &count) != 0 || count < size)
        _Exit(EXIT_SUCCESS);
}

rm_value link_receive(struct arena *arena)
{
    message_size size;
    read_exactly(&size, sizeof size);
    void *bytes = memory_resize(NULL, size);
    read_exactly(bytes, size);
    rm_value message;
    if (!codec_decode(arena, bytes, size, &message))
        _Exit(EXIT_FAILURE);
    free(bytes);
    return message;
}
