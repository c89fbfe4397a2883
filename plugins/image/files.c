/* Images from files, and files from images. A file is known by its content, not by its name. */
#include "jpeg.h"
#include "lib/png/decode.h"
#include "lib/png/encode.h"
#include "lib/png/stb.h"
#include "steps.h"

static bool starts_with(rm_bytes file, const char *text)
{
    return file.size >= strlen(text) && memcmp(file.data, text, strlen(text)) == 0;
}

static rm_bytes read_png_or_jpeg(rm_call *call, rm_value source)
{
    static const char *const others[][2] = {{"GIF8", "GIF"},       {"RIFF", "WebP"},
                                            {"8BPS", "Photoshop"}, {"BM", "BMP"},
                                            {"II*", "TIFF"},       {"PK\3\4", "ZIP"}};
    rm_bytes file = rm_read(call, source);
    if (png_has_signature(file) || jpeg_has_signature(file))
        return file;
    if (file.size == 0)
        rm_fail(call, "the file is empty; it may be half-written, so save or copy it again");
    if (starts_with(file, "version https://git-lfs"))
        rm_fail(call, "it is a Git LFS pointer, not an image; run `git lfs pull`");
    if (starts_with(file, "\x89PNG"))
        rm_fail(call, "the PNG's signature is cut or changed, as by a transfer in text mode; copy "
                      "it again as a binary file");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (starts_with(file, others[i][0]))
            rm_fail(call, "it holds a %s file, not a PNG or a JPEG; export it as PNG",
                    others[i][1]);
    rm_fail(call, "it is not a PNG or a JPEG; export it as PNG");
}

rm_value image_decode(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = read_png_or_jpeg(call, arguments[0]);
    if (png_has_signature(file))
        return png_decode(call, file);
    struct jpeg_header header = jpeg_check(call, file);
    return stb_decode(call, file, header.width, header.height);
}

static rm_value size_table(rm_call *call, int width, int height, bool animated)
{
    rm_value size = rm_new_table(call);
    rm_set(call, size, "width", rm_number(width));
    rm_set(call, size, "height", rm_number(height));
    if (animated)
        rm_set(call, size, "animated", rm_boolean(true));
    return size;
}

/* An APNG says that it is one before its first pixels. */
static bool is_animated(struct png_reader *reader)
{
    struct png_chunk chunk;
    while (png_next_chunk(reader, &chunk) && !png_chunk_is(&chunk, "IDAT"))
        if (png_chunk_is(&chunk, "acTL"))
            return true;
    return false;
}

rm_value image_size(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = read_png_or_jpeg(call, arguments[0]);
    if (png_has_signature(file)) {
        struct png_reader reader = png_open(call, file);
        bool animated = is_animated(&reader);
        return size_table(call, reader.header.width, reader.header.height, animated);
    }
    struct jpeg_header header = jpeg_check(call, file);
    return size_table(call, header.width, header.height, false);
}

rm_value image_encode(rm_call *call, const rm_value *arguments)
{
    rm_value options = arguments[1];
    struct png_encoding encoding = {.level =
                                        rm_integer_in(call, rm_get(options, "level"),
                                                      PNG_LEVEL_QUICK, PNG_LEVEL_LIMIT, "level"),
                                    .palette = rm_get(options, "palette").boolean};
    return png_encode(call, arguments[0].image, encoding);
}
