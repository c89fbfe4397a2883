#include "lib/base/signature.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LFS_POINTER "version https://git-lfs"

bool signature_is(rm_bytes file, size_t offset, const char *signature)
{
    size_t length = strlen(signature);
    return file.size >= offset + length && memcmp(file.data + offset, signature, length) == 0;
}

void signature_check_present(rm_call *call, rm_bytes file, const char *kind)
{
    if (file.size == 0)
        rm_fail(call, "it is empty; save it again");
    if (signature_is(file, 0, LFS_POINTER))
        rm_fail(call, "it is a Git LFS pointer, not %s; run `git lfs pull`", kind);
}

void signature_expect(rm_call *call, rm_bytes file, size_t offset, const char *signature,
                      const char *kind)
{
    signature_check_present(call, file, kind);
    if (!signature_is(file, offset, signature))
        rm_fail(call, "it is not %s; save it as one, or give it its right extension", kind);
}

rm_bytes signature_skip_mark(rm_bytes text)
{
    if (!signature_is(text, 0, BYTE_ORDER_MARK))
        return text;
    size_t length = strlen(BYTE_ORDER_MARK);
    return (rm_bytes){text.data + length, text.size - length};
}
