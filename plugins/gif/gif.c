/* Reads animated GIFs. giflib undoes the compression; the frames are put together here, as
 * browsers do it: the canvas starts transparent, and "restore to background" clears. */
#include <gif_lib.h>

#include "lib/base/signature.h"
#include "lib/document/patches.h"

#define TICKS_PER_SECOND 100.0
#define LOOP_EXTENSION "NETSCAPE2.0"

/* The block after LOOP_EXTENSION: an id, and a count of loops in two bytes. */
enum {
    LOOP_BLOCK_SIZE = 3,
    LOOP_BLOCK_ID = 1
};

enum {
    LZW_RATIO_LIMIT = 4096 /* the pixels of the longest code, which takes more than a byte */
};

/* It outlives the step's stack, since giflib is closed after that is gone. */
struct reader {
    rm_call *call;
    rm_bytes rest;
    GifFileType *gif;
    GraphicsControlBlock control; /* for the next picture */
    struct player player;
    struct bytes *scratch;
};

static const GraphicsControlBlock NO_CONTROL = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int supply(GifFileType *gif, GifByteType *bytes, int wanted)
{
    rm_bytes *rest = &((struct reader *)gif->UserData)->rest;
    size_t size = (size_t)wanted < rest->size ? (size_t)wanted : rest->size;
    memcpy(bytes, rest->data, size);
    *rest = (rm_bytes){rest->data + size, rest->size - size};
    return (int)size;
}

static void release(void *gif)
{
    DGifCloseFile(gif, NULL);
}

RM_NORETURN static void refuse(const struct reader *reader, int error)
{
    const char *reason = GifErrorString(error);
    if (reader->rest.size == 0)
        rm_fail(reader->call, "it is cut short; save it again");
    rm_fail(reader->call, "it is damaged (%s); save it again", reason ? reason : "a bad block");
}

static void check(const struct reader *reader, int status)
{
    if (status == GIF_ERROR)
        refuse(reader, reader->gif->Error);
}

/* A block is its length and then its bytes. */
static void read_extension(struct reader *reader)
{
    int code;
    GifByteType *block;
    check(reader, DGifGetExtension(reader->gif, &code, &block));
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        check(reader, DGifExtensionToGCB(block[0], block + 1, &reader->control));
    bool counts_loops = block && code == APPLICATION_EXT_FUNC_CODE &&
                        block[0] == strlen(LOOP_EXTENSION) &&
                        memcmp(block + 1, LOOP_EXTENSION, block[0]) == 0;
    while (block) {
        check(reader, DGifGetExtensionNext(reader->gif, &block));
        if (counts_loops && block && block[0] == LOOP_BLOCK_SIZE && block[1] == LOOP_BLOCK_ID) {
            bool is_once = block[2] == 1 && block[3] == 0;
            rm_set(reader->call, reader->player.reel.value, "endless", rm_boolean(!is_once));
        }
    }
}

/* The indices are read into the front of the row, and widened from its back. */
static void read_row(const struct reader *reader, const ColorMapObject *palette, uint8_t *row)
{
    int width = reader->gif->Image.Width;
    check(reader, DGifGetLine(reader->gif, row, width));
    for (int x = width - 1; x >= 0; x--) {
        int index = row[x];
        uint8_t pixel[RM_PIXEL_BYTES] = {0};
        if (index != reader->control.TransparentColor) {
            if (index >= palette->ColorCount)
                rm_fail(reader->call, "it uses a colour that its palette lacks; save it again");
            memcpy(pixel, &palette->Colors[index], sizeof(GifColorType));
            pixel[sizeof(GifColorType)] = UINT8_MAX;
        }
        memcpy(row + (size_t)x * RM_PIXEL_BYTES, pixel, sizeof pixel);
    }
}

static void read_rows(const struct reader *reader, rm_image *image)
{
    static const struct pass {
        int first, stride;
    } plain[] = {{0, 1}, {0}}, interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}};

    const GifImageDesc *picture = &reader->gif->Image;
    const ColorMapObject *palette = picture->ColorMap ? picture->ColorMap : reader->gif->SColorMap;
    if (!palette || picture->Width == 0 || picture->Height == 0)
        rm_fail(reader->call, "it has a frame with no palette or no size; save it again");
    for (const struct pass *pass = picture->Interlace ? interlaced : plain; pass->stride; pass++) {
        for (int y = pass->first; y < image->height; y += pass->stride)
            read_row(reader, palette, images_at(image, 0, y));
    }
}

static enum disposal disposal_of(int mode)
{
    if (mode == DISPOSE_BACKGROUND)
        return DISPOSAL_CLEAR;
    return mode == DISPOSE_PREVIOUS ? DISPOSAL_RESTORE : DISPOSAL_KEEP;
}

static void read_picture(struct reader *reader)
{
    /* DGifGetImageDesc would also add it to a list, which grows by one copy a frame. */
    check(reader, DGifGetImageHeader(reader->gif));
    const GifImageDesc *picture = &reader->gif->Image;
    if ((size_t)picture->Width * (size_t)picture->Height / LZW_RATIO_LIMIT > reader->rest.size)
        rm_fail(reader->call, "it holds too few pixels for the size of a frame; save it again");
    rm_image image = reel_scratch(&reader->player.reel, reader->scratch,
                                  (struct image_box){0, 0, picture->Width, picture->Height});
    read_rows(reader, &image);
    player_show(&reader->player,
                (struct patch){.image = &image,
                               .x = picture->Left,
                               .y = picture->Top,
                               .disposal = disposal_of(reader->control.DisposalMode),
                               .duration = reader->control.DelayTime / TICKS_PER_SECOND});
    reader->control = NO_CONTROL;
}

static struct reader *open_gif(rm_call *call, rm_bytes file)
{
    struct reader *reader = rm_alloc(call, 1, sizeof *reader);
    *reader = (struct reader){call, file, .control = NO_CONTROL, .scratch = bytes_new(call)};
    int error;
    reader->gif = DGifOpen(reader, supply, &error);
    if (!reader->gif)
        refuse(reader, error);
    rm_defer(call, release, reader->gif);
    return reader;
}

/* A GIF does not state its count, so its blocks are stepped over, with nothing decoded. Damage ends
 * the count, and is told of when the frames are read. */
static size_t count_frames(GifFileType *gif)
{
    size_t count = 0;
    GifRecordType record;
    while (DGifGetRecordType(gif, &record) == GIF_OK && record != TERMINATE_RECORD_TYPE) {
        GifByteType *block;
        int code;
        bool is_frame = record == IMAGE_DESC_RECORD_TYPE;
        bool is_whole = is_frame ? DGifGetImageHeader(gif) && DGifGetCode(gif, &code, &block)
                                 : DGifGetExtension(gif, &code, &block);
        while (is_whole && block)
            is_whole = (is_frame ? DGifGetCodeNext : DGifGetExtensionNext)(gif, &block);
        if (!is_whole)
            break;
        count += is_frame;
    }
    return count;
}

static rm_value read_gif(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = rm_read(call, arguments[0]);
    signature_expect(call, file, 0, "GIF8", "a GIF");
    struct reader *reader = open_gif(call, file);
    reader->player = player_new(call, reader->gif->SWidth, reader->gif->SHeight);
    reel_expect(&reader->player.reel, count_frames(open_gif(call, file)->gif));

    GifRecordType record;
    do {
        check(reader, DGifGetRecordType(reader->gif, &record));
        if (record == EXTENSION_RECORD_TYPE)
            read_extension(reader);
        else if (record == IMAGE_DESC_RECORD_TYPE)
            read_picture(reader);
    } while (record != TERMINATE_RECORD_TYPE);
    if (rm_count(reader->player.reel.frames) == 0)
        rm_fail(call, "it has no frames; save it again");
    return reader->player.reel.value;
}

RM_PLUGIN("Reads animated GIFs.",
          {"read", "Puts every frame of a GIF together.",
           "{ width, height, endless?, frames = { { image?, left, top, duration? } } }", read_gif,
           RM_PARAMETERS({"file", RM_FILE | RM_BLOB, "The GIF."})});
