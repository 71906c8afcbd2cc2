#include "image/foreign.h"

#include "base/memory.h"

#include <string.h>

#define BYTES(text) text, sizeof(text) - 1

enum {
    BRANDS_SIZE = 64,   // Of an ISO media file's first box.
    PROLOG_SIZE = 4096, // What XML may have before its first element.
};

static const struct {
    const char *name;
    const char *bytes;
    size_t size;
} SIGNATURES[] = {
    {"GIF", BYTES("GIF8")},
    {"TIFF", BYTES("II*\0")},
    {"TIFF", BYTES("MM\0*")},
    {"BigTIFF", BYTES("II+\0")},
    {"BigTIFF", BYTES("MM\0+")},
    {"Photoshop's PSD", BYTES("8BPS")},
    {"GIMP's XCF", BYTES("gimp xcf")},
    {"OpenEXR", BYTES("v/1\1")},
    {"KTX", BYTES("\xabKTX 11")},
    {"KTX2", BYTES("\xabKTX 20")},
    {"Basis Universal", BYTES("sB\x13\0")},
    {"PVR", BYTES("PVR\3")},
    {"ASTC", BYTES("\x13\xab\xa1\x5c")},
    {"JPEG XL", BYTES("\xff\n")},
    {"JPEG XL", BYTES("\0\0\0\fJXL ")},
    {"JPEG 2000", BYTES("\0\0\0\fjP  ")},
    {"JPEG 2000", BYTES("\xffO\xffQ")},
    {"JPEG XR", BYTES("II\xbc")},
    {"ICO", BYTES("\0\0\1\0")},
    {"ICNS", BYTES("icns")},
    {"QOI", BYTES("qoif")},
    {"MNG", BYTES("\x8aMNG")},
    {"PCX", BYTES("\n\5\1")},
    {"SGI", BYTES("\1\xda")},
    {"XPM", BYTES("/* XPM */")},
    {"PDF", BYTES("%PDF-")},
    {"OS/2's bitmap array (BMP)", BYTES("BA(\0\0\0")},
    {"A Git LFS pointer in place of the file", BYTES("version https://git-lfs")},
};

static bool has_near_start(const uint8_t *file, size_t size, size_t reach, const char *text)
{
    size_t length = strlen(text);
    for (size_t i = 0; i < reach && i + length <= size; i++) {
        if (memcmp(file + i, text, length) == 0) {
            return true;
        }
    }
    return false;
}

static const char *iso_media_format(const uint8_t *file, size_t size)
{
    if (has_near_start(file, size, BRANDS_SIZE, "avif") ||
        has_near_start(file, size, BRANDS_SIZE, "avis")) {
        return "AVIF";
    }
    bool is_heif = has_near_start(file, size, BRANDS_SIZE, "hei") ||
                   has_near_start(file, size, BRANDS_SIZE, "mif1") ||
                   has_near_start(file, size, BRANDS_SIZE, "msf1");
    return is_heif ? "HEIC (HEIF)" : NULL;
}

static const char *netpbm_format(uint8_t kind)
{
    static const char *const NAMES[] = {"PNM (PBM)", "PNM (PGM)", "PNM (PPM)"};
    return kind >= '1' && kind <= '6'   ? NAMES[(kind - '1') % 3]
           : kind == '7'                ? "PNM (PAM)"
           : kind == 'f' || kind == 'F' ? "PFM"
                                        : NULL;
}

const char *sp_foreign_image_format(const uint8_t *file, size_t size)
{
    for (size_t i = 0; i < SP_COUNT_OF(SIGNATURES); i++) {
        if (size >= SIGNATURES[i].size &&
            memcmp(file, SIGNATURES[i].bytes, SIGNATURES[i].size) == 0) {
            return SIGNATURES[i].name;
        }
    }
    if (size >= 8 && memcmp(file + 4, "ftyp", 4) == 0) {
        return iso_media_format(file, size);
    }
    // A TGA file starts in the same way, but has no count of pictures.
    if (size >= 6 && memcmp(file, "\0\0\2\0", 4) == 0 && file[4]) {
        return "CUR";
    }
    if (size >= 3 && file[0] == 'P' && file[2] <= ' ') {
        return netpbm_format(file[1]);
    }
    bool is_svg = has_near_start(file, size, PROLOG_SIZE, "<svg") &&
                  !has_near_start(file, size, PROLOG_SIZE, "<html");
    return is_svg ? "SVG" : NULL;
}
