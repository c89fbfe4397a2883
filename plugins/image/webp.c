/* WebP, through libwebp, whose player takes a still picture as an animation of one frame. */
#include <webp/demux.h>
#include <webp/encode.h>

#include "codecs.h"
#include "lib/base/cursor.h"
#include "lib/base/signature.h"
#include "lib/document/reel.h"
#include "steps.h"

#define MILLISECONDS 1000.0

enum {
    AT_RIFF_SIZE = 4,
    RIFF_HEADER = 8, /* which that size does not count */
    BEST_QUALITY = 100
};

struct player {
    rm_call *call;
    WebPAnimDecoder *decoder;
    WebPAnimInfo info;
    int milliseconds; /* at which the last frame ended */
};

static bool recognises(rm_bytes file)
{
    return signature_is(file, 0, "RIFF") && signature_is(file, RIFF_HEADER, "WEBP");
}

static struct picture_size measure(rm_call *call, rm_bytes file)
{
    struct cursor cursor = {call, file, "its pixels"};
    cursor_take(&cursor, AT_RIFF_SIZE);
    cursor_require(&cursor, cursor_little(&cursor, RIFF_HEADER - AT_RIFF_SIZE));
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data, file.size, &features) != VP8_STATUS_OK)
        rm_fail(call, DAMAGED("its WebP header is not valid"));
    images_check_size(call, features.width, features.height);
    return (struct picture_size){features.width, features.height, features.has_animation};
}

static void release(void *decoder)
{
    WebPAnimDecoderDelete(decoder);
}

static struct player open_player(rm_call *call, rm_bytes file)
{
    struct picture_size size = measure(call, file);
    struct player player = {call, WebPAnimDecoderNew(&(WebPData){file.data, file.size}, NULL)};
    if (player.decoder)
        rm_defer(call, release, player.decoder);
    if (!player.decoder || !WebPAnimDecoderGetInfo(player.decoder, &player.info) ||
        player.info.canvas_width != (uint32_t)size.width ||
        player.info.canvas_height != (uint32_t)size.height)
        rm_fail(call, DAMAGED("its WebP chunks do not fit together"));
    return player;
}

/* Good until the next. */
static rm_image next_frame(struct player *player)
{
    rm_image frame = {(int)player->info.canvas_width, (int)player->info.canvas_height};
    if (!WebPAnimDecoderGetNext(player->decoder, &frame.pixels, &player->milliseconds))
        rm_fail(player->call, DAMAGED("its pixels cannot be decoded"));
    return frame;
}

static rm_value decode(rm_call *call, rm_bytes file)
{
    struct player player = open_player(call, file);
    rm_image frame = next_frame(&player);
    return images_crop(call, &frame, (struct image_box){0, 0, frame.width, frame.height});
}

rm_value image_play_webp(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = rm_read(call, arguments[0]);
    signature_expect(call, file, RIFF_HEADER, "WEBP", "a WebP");
    struct player player = open_player(call, file);
    struct reel reel =
        reel_new(call, (int)player.info.canvas_width, (int)player.info.canvas_height);
    reel_expect(&reel, player.info.frame_count);
    while (WebPAnimDecoderHasMoreFrames(player.decoder)) {
        double start = player.milliseconds;
        rm_image frame = next_frame(&player);
        reel_add(&reel, &frame, 0, 0, (player.milliseconds - start) / MILLISECONDS);
    }
    rm_set(call, reel.value, "endless", rm_boolean(player.info.loop_count != 1));
    return reel.value;
}

struct encoder {
    WebPPicture picture;
    WebPMemoryWriter writer;
};

static void release_encoder(void *resource)
{
    struct encoder *encoder = resource;
    WebPPictureFree(&encoder->picture);
    WebPMemoryWriterClear(&encoder->writer);
}

/* Lossless keeps the colour that is bled under zero alpha. Lossy keeps alpha itself exact. */
static bool configure(rm_call *call, WebPConfig *config, rm_value quality)
{
    if (!WebPConfigInit(config))
        return false;
    config->lossless = config->exact = quality.type == RM_NIL;
    config->use_sharp_yuv = !config->lossless;
    if (!config->lossless)
        config->quality = (float)rm_number_in(call, quality, 1, BEST_QUALITY, "the quality");
    return true;
}

rm_value image_encode_webp(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION)
        rm_fail(call, "an image of %dx%d is past WebP's limit of %d pixels a side; use PNG",
                image->width, image->height, WEBP_MAX_DIMENSION);
    struct encoder *encoder = rm_alloc(call, 1, sizeof *encoder);
    WebPPicture *picture = &encoder->picture;
    WebPConfig config;
    if (!configure(call, &config, arguments[1]) || !WebPPictureInit(picture))
        rm_fail(call, "libwebp is not the version that rigmill was built with; build it again");
    WebPMemoryWriterInit(&encoder->writer);
    rm_defer(call, release_encoder, encoder);
    picture->use_argb = true;
    picture->width = image->width;
    picture->height = image->height;
    picture->writer = WebPMemoryWrite;
    picture->custom_ptr = &encoder->writer;
    if (!WebPPictureImportRGBA(picture, image->pixels, image->width * RM_PIXEL_BYTES) ||
        !WebPEncode(&config, picture))
        rm_fail(call, "libwebp cannot encode an image of %dx%d (its error %d); make it smaller",
                image->width, image->height, (int)picture->error_code);
    rm_value blob = rm_new_blob(call, encoder->writer.size);
    memcpy(blob.blob->data, encoder->writer.mem, encoder->writer.size);
    return blob;
}

const struct codec WEBP_CODEC = {recognises, measure, decode};
