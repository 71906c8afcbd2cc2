#include "image/jpeg.h"

#include "base/error.h"

bool sp_is_jpeg(const uint8_t *file, size_t size)
{
    return size >= 2 && file[0] == 0xff && file[1] == 0xd8;
}

#ifdef SP_HAS_JPEG

#include "image/claims.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    MOST_TEXELS_PER_BYTE = 8 * DCTSIZE2, // A block takes at least a bit.
    // Encoders write about ten. Each costs a pass over the picture, but only a few bytes.
    MOST_SCANS = 256,
};

typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf exit;
    const uint8_t *file;
    size_t size;
    sp_image *image;
} reader;

bool sp_has_jpeg(void)
{
    return true;
}

static _Noreturn void on_error(j_common_ptr jpeg)
{
    reader *from = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    from->errors.format_message(jpeg, message);
    if (from->errors.msg_code == JERR_OUT_OF_MEMORY) {
        sp_fail("out of memory");
    } else if (from->errors.msg_code == JWRN_JPEG_EOF || from->errors.msg_code == JERR_SOF_NO_SOS) {
        sp_fail("the file is cut short");
    } else {
        sp_fail("the file is damaged or of an unsupported kind (%s)", message);
    }
    longjmp(from->exit, 1);
}

// Bytes left over after a scan mean that damage ended it early, unless they are a camera's zeros.
static bool skipped_only_padding(const reader *from)
{
    if (from->jpeg.input_scan_number == 0) {
        return true;
    }
    size_t end = from->size - from->jpeg.src->bytes_in_buffer;
    size_t count = (size_t)from->errors.msg_parm.i[0];
    size_t zeros = 0;
    while (zeros < count && zeros < end && from->file[end - 1 - zeros] == 0) {
        zeros++;
    }
    return zeros == count;
}

// After any other warning, libjpeg would make pixels up.
static bool is_harmless(const reader *from)
{
    int code = from->errors.msg_code;
    return code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
           (code == JWRN_EXTRANEOUS_DATA && skipped_only_padding(from));
}

static void on_message(j_common_ptr jpeg, int level)
{
    bool is_warning = level < 0;
    if (is_warning && !is_harmless(jpeg->client_data)) {
        on_error(jpeg);
    }
}

static void limit_scans(j_common_ptr jpeg)
{
    reader *from = jpeg->client_data;
    if (from->jpeg.input_scan_number > MOST_SCANS) {
        sp_fail("the JPEG file has more than the limit of %d scans", MOST_SCANS);
        longjmp(from->exit, 1);
    }
}

// Inks are stored inverted, as Photoshop began it: 255 is none.
static void inks_to_colors(const sp_image *image)
{
    uint8_t *texel = image->data;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, texel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            texel[channel] = (uint8_t)((texel[channel] * texel[3] + 127) / 255);
        }
        texel[3] = 255;
    }
}

static bool start(reader *from, sp_image *shape)
{
    j_decompress_ptr jpeg = &from->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &from->progress;
    jpeg_mem_src(jpeg, from->file, (unsigned long)from->size);
    jpeg_read_header(jpeg, TRUE);
    // Only some builds of libjpeg read it, and they cannot tell when its data stops early.
    if (jpeg->arith_code) {
        return sp_fail("JPEG with arithmetic coding is not supported");
    }
    if (!sp_claim_shape(SP_FORMAT_RGBA8, jpeg->image_width, jpeg->image_height, shape) ||
        !sp_claim_bytes(shape, (uint64_t)shape->width * shape->height / MOST_TEXELS_PER_BYTE,
                        from->size)) {
        return false;
    }
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    // The one transform whose vector code gives the bytes that its plain C does.
    jpeg->dct_method = JDCT_ISLOW;
    jpeg->do_block_smoothing = FALSE;
    jpeg_start_decompress(jpeg);
    for (int i = 0; i < jpeg->num_components; i++) {
        // A channel is given its table by the first scan that holds it.
        if (!jpeg->comp_info[i].quant_table) {
            return sp_fail("the file is cut short: it lacks a channel");
        }
    }
    return true;
}

static bool read_picture(reader *from)
{
    if (setjmp(from->exit)) {
        return false;
    }
    sp_image shape;
    from->image = start(from, &shape) ? sp_image_create(&shape) : NULL;
    if (!from->image) {
        return false;
    }
    j_decompress_ptr jpeg = &from->jpeg;
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row =
            (uint8_t *)from->image->data + (size_t)jpeg->output_scanline * jpeg->output_width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (jpeg->out_color_space == JCS_CMYK) {
        inks_to_colors(from->image);
    }
    jpeg_finish_decompress(jpeg);
    return true;
}

sp_image *sp_jpeg_decode(const uint8_t *file, size_t size)
{
    reader from = {.file = file, .size = size, .progress.progress_monitor = limit_scans};
    from.jpeg.err = jpeg_std_error(&from.errors);
    from.jpeg.client_data = &from;
    from.errors.error_exit = on_error;
    from.errors.emit_message = on_message;
    bool read = read_picture(&from);
    jpeg_destroy_decompress(&from.jpeg);
    if (!read) {
        sp_image_destroy(from.image);
        return NULL;
    }
    return from.image;
}

#else

bool sp_has_jpeg(void)
{
    return false;
}

sp_image *sp_jpeg_decode(const uint8_t *file, size_t size)
{
    (void)file;
    (void)size;
    sp_fail("JPEG is not supported: Southpaw was built without libjpeg-turbo");
    return NULL;
}

#endif
