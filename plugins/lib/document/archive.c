#include "lib/document/archive.h"

#include <zip.h>

#include "lib/base/cursor.h"
#include "lib/base/signature.h"
#include "lib/png/decode.h"

#define ENTRY_LIMIT ((zip_uint64_t)1 << 30)
#define TOTAL_LIMIT ((zip_uint64_t)1 << 32)

struct archive {
    rm_call *call;
    zip_t *zip;
    size_t file_size;
    zip_uint64_t bytes_read;
    struct bytes *content;
};

static void release(void *zip)
{
    zip_discard(zip);
}

struct archive *archive_open(rm_call *call, rm_value source, const char *kind)
{
    rm_bytes file = rm_read(call, source);
    signature_expect(call, file, 0, "PK\3\4", kind);
    zip_source_t *buffer = zip_source_buffer_create(file.data, file.size, 0, NULL);
    zip_t *zip = buffer ? zip_open_from_source(buffer, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(buffer);
        rm_fail(call, "its list of contents is cut off or damaged; it may be half-written, so save "
                      "or copy it again");
    }
    rm_defer(call, release, zip);
    struct archive *archive = rm_alloc(call, 1, sizeof *archive);
    *archive = (struct archive){call, zip, file.size, .content = bytes_new(call)};
    return archive;
}

bool archive_has(const struct archive *archive, const char *name)
{
    return zip_name_locate(archive->zip, name, 0) >= 0;
}

const char *archive_find(const struct archive *archive, const char *part)
{
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive->zip, 0); i++) {
        const char *name = zip_get_name(archive->zip, (zip_uint64_t)i, 0);
        if (name && strstr(name, part))
            return name;
    }
    return NULL;
}

/* libzip compares checksums only once it is asked for more than there is. */
static bool read_whole(const struct archive *archive, const zip_stat_t *entry, uint8_t *content)
{
    zip_file_t *file = zip_fopen_index(archive->zip, entry->index, 0);
    if (!file)
        return false;
    uint8_t surplus;
    bool whole = zip_fread(file, content, entry->size) == (zip_int64_t)entry->size &&
                 zip_fread(file, &surplus, 1) == 0;
    return zip_fclose(file) == 0 && whole;
}

rm_bytes archive_read(struct archive *archive, const char *name)
{
    rm_call *call = archive->call;
    zip_stat_t entry;
    if (zip_stat(archive->zip, name, 0, &entry) != 0)
        rm_fail(call, DAMAGED("\"%s\" is missing from it"), name);
    if (entry.size > ENTRY_LIMIT || (archive->bytes_read += entry.size) > TOTAL_LIMIT)
        rm_fail(call, "\"%s\" in it is past the limit of 1 GiB, or 4 GiB in all; make it smaller",
                name);
    if (entry.size / DEFLATE_RATIO_LIMIT > archive->file_size ||
        !read_whole(archive, &entry, bytes_reuse(archive->content, entry.size)))
        rm_fail(call, DAMAGED("\"%s\" in it does not unpack"), name);
    return (rm_bytes){archive->content->data, archive->content->size};
}

rm_value archive_merged_image(struct archive *archive)
{
    const char *name = "mergedimage.png";
    if (!archive_has(archive, name))
        return rm_nil();
    return png_decode(archive->call, archive_read(archive, name));
}
