#include "lib/document/reel.h"

#define KEPT_LIMIT ((int64_t)1 << 28)
#define DRAWN_LIMIT ((int64_t)1 << 32)
#define CANVASES_LIMIT ((int64_t)1 << 32) /* a step may ask for any frame on its canvas */
#define MILLION 1e6

struct reel reel_new(rm_call *call, int width, int height)
{
    images_check_size(call, width, height);
    struct reel reel = {call, rm_new_table(call), rm_new_table(call), {0, 0, width, height}};
    rm_set(call, reel.value, "width", rm_number(width));
    rm_set(call, reel.value, "height", rm_number(height));
    rm_set(call, reel.value, "frames", reel.frames);
    return reel;
}

void reel_charge(struct reel *reel, int64_t pixels)
{
    reel->pixels_drawn += pixels;
    if (reel->pixels_drawn > DRAWN_LIMIT)
        rm_fail(reel->call, "it takes more than the limit of %.0f million pixels to draw; split it",
                DRAWN_LIMIT / MILLION);
}

rm_image reel_scratch(struct reel *reel, struct bytes *scratch, struct image_box box)
{
    if (images_box_is_empty(box))
        return (rm_image){0};
    int width = box.right - box.left, height = box.bottom - box.top;
    images_check_size(reel->call, width, height);
    reel_charge(reel, (int64_t)width * height);
    size_t size = (size_t)width * height * RM_PIXEL_BYTES;
    return (rm_image){width, height, memset(bytes_reuse(scratch, size), 0, size)};
}

void reel_expect(const struct reel *reel, size_t frame_count)
{
    if (frame_count > REEL_FRAME_LIMIT)
        rm_fail(reel->call, "it has more than the limit of %d frames; split it", REEL_FRAME_LIMIT);
    int64_t canvas_pixels = (int64_t)reel->canvas.right * reel->canvas.bottom;
    if ((int64_t)frame_count * canvas_pixels > CANVASES_LIMIT)
        rm_fail(reel->call,
                "its frames' canvases are past the limit of %.0f million pixels in all; crop or "
                "split it",
                CANVASES_LIMIT / MILLION);
}

void reel_add(struct reel *reel, const rm_image *image, int left, int top, double duration)
{
    rm_call *call = reel->call;
    reel_expect(reel, rm_count(reel->frames) + 1);
    rm_value frame = rm_new_table(call);
    rm_push(call, reel->frames, frame);
    if (duration > 0)
        rm_set(call, frame, "duration", rm_number(duration));

    struct image_box box = images_box(image, 1);
    if (images_box_is_empty(box))
        return;
    reel->pixels_kept += (int64_t)(box.right - box.left) * (box.bottom - box.top);
    if (reel->pixels_kept > KEPT_LIMIT)
        rm_fail(call, "its frames hold more than the limit of %.0f million pixels; split it",
                KEPT_LIMIT / MILLION);
    rm_set(call, frame, "image", images_crop(call, image, box));
    rm_set(call, frame, "left", rm_number(left + box.left));
    rm_set(call, frame, "top", rm_number(top + box.top));
}
