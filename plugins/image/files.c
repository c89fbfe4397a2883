/* Images from files, and files from images. A file is known by its content, not by its name. */
#include "codecs.h"
#include "lib/base/signature.h"
#include "lib/png/decode.h"
#include "lib/png/encode.h"
#include "steps.h"

/* An APNG says that it is one before its first pixels. */
static struct picture_size measure_png(rm_call *call, rm_bytes file)
{
    struct png_reader reader = png_open(call, file);
    struct picture_size size = {reader.header.width, reader.header.height};
    struct png_chunk chunk;
    while (!size.animated && png_next_chunk(&reader, &chunk) && !png_chunk_is(&chunk, "IDAT"))
        size.animated = png_chunk_is(&chunk, "acTL");
    return size;
}

static const struct codec PNG_CODEC = {png_has_signature, measure_png, png_decode};

RM_NORETURN static void refuse(rm_call *call, rm_bytes file)
{
    static const char *const others[][2] = {
        {"GIF8", "GIF"}, {"8BPS", "Photoshop"}, {"II*", "TIFF"}, {"PK\3\4", "ZIP"}};
    if (file.size == 0)
        rm_fail(call, "the file is empty; it may be half-written, so save or copy it again");
    signature_check_present(call, file, "an image");
    if (signature_is(file, 0, "\x89PNG"))
        rm_fail(call, "the PNG's signature is cut or changed, as by a transfer in text mode; copy "
                      "it again as a binary file");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (signature_is(file, 0, others[i][0]))
            rm_fail(call, "it holds a %s file, whatever its name says; export it as PNG",
                    others[i][1]);
    rm_fail(call, "it is not a PNG, JPEG, WebP, BMP or TGA; export it as PNG");
}

static const struct codec *codec_of(rm_call *call, rm_bytes file)
{
    static const struct codec *const codecs[] = {&PNG_CODEC, &JPEG_CODEC, &WEBP_CODEC,
                                                 &BMP_CODEC, &TGA_CODEC,  NULL};
    for (size_t i = 0; codecs[i]; i++)
        if (codecs[i]->recognises(file))
            return codecs[i];
    refuse(call, file);
}

rm_value image_decode(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = rm_read(call, arguments[0]);
    return codec_of(call, file)->decode(call, file);
}

rm_value image_size(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = rm_read(call, arguments[0]);
    struct picture_size size = codec_of(call, file)->measure(call, file);
    rm_value table = rm_new_table(call);
    rm_set(call, table, "width", rm_number(size.width));
    rm_set(call, table, "height", rm_number(size.height));
    if (size.animated)
        rm_set(call, table, "animated", rm_boolean(true));
    return table;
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
