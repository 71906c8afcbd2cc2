#include "text/raster.h"

#include "base/error.h"

#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H
#include <hb-ot.h>

// Since 2.12, FreeType prefers a glyph's SVG picture to its layers. Since 2.13.1 it can be told not
// to.
#ifdef FT_LOAD_NO_SVG
#define NO_SVG FT_LOAD_NO_SVG
#else
#define NO_SVG 0
#endif

enum {
    FOREGROUND_INDEX = 0xffff // OpenType, the COLR table's Layer record.
};

bool sp_glyph_takes_foreground(const sp_face *face, uint32_t index)
{
    FT_LayerIterator layers = {0};
    FT_UInt layer;
    FT_UInt color;
    while (face->colored &&
           FT_Get_Color_Glyph_Layer(face->handle, index, &layer, &color, &layers)) {
        if (color == FOREGROUND_INDEX) {
            return true;
        }
    }
    return false;
}

static FT_Error load_outline(sp_face *face, uint32_t index, sp_glyph_form form, FT_Int32 flags)
{
    if (face->size != form.size) {
        FT_Error error = FT_Set_Char_Size(face->handle, 0, form.size, 72, 72);
        face->size = error ? 0 : form.size;
        if (error) {
            return error;
        }
    }
    flags |= FT_LOAD_NO_BITMAP | (form.hinted ? 0 : FT_LOAD_NO_HINTING);
    flags |= form.monochrome ? FT_LOAD_TARGET_MONO : form.hinted ? FT_LOAD_TARGET_LIGHT : 0;
    FT_Set_Transform(face->handle, NULL, &(FT_Vector){form.shift, 0});
    FT_Error error = FT_Load_Glyph(face->handle, index, flags);
    if (error) {
        return error;
    }
    FT_BBox box;
    FT_Outline_Get_CBox(&face->handle->glyph->outline, &box);
    double extent = fmax((double)box.xMax - box.xMin, (double)box.yMax - box.yMin);
    return extent > (double)form.size * SP_MAX_GLYPH_EMS ? FT_Err_Invalid_Outline : 0;
}

// FreeType blends the layers, once each is known to have a sane size. With none, nothing is loaded.
static FT_Error load_layers(sp_face *face, uint32_t index, sp_glyph_form form, bool *loaded)
{
    // Layers that were hinted one by one would no longer meet.
    form.hinted = false;
    form.monochrome = false;
    FT_LayerIterator layers = {0};
    FT_UInt layer;
    FT_UInt color;
    FT_Error error = 0;
    while (!error && FT_Get_Color_Glyph_Layer(face->handle, index, &layer, &color, &layers)) {
        error = load_outline(face, layer, form, 0);
        *loaded = true;
    }
    if (error || !*loaded) {
        return error;
    }
    FT_Palette_Set_Foreground_Color(face->handle, form.foreground);
    error = load_outline(face, index, form, FT_LOAD_COLOR | NO_SVG);
    *loaded = !error && face->handle->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
    return *loaded ? FT_Render_Glyph(face->handle->glyph, FT_RENDER_MODE_NORMAL) : error;
}

// Takes the smallest size of bitmaps that need not be enlarged, or else the largest.
static FT_Error load_bitmap(sp_face *face, uint32_t index, sp_glyph_form form, float *scale)
{
    const FT_Bitmap_Size *strikes = face->handle->available_sizes;
    int best = 0;
    for (int i = 1; i < face->handle->num_fixed_sizes; i++) {
        FT_Pos size = strikes[i].y_ppem;
        FT_Pos chosen = strikes[best].y_ppem;
        FT_Pos wanted = (FT_Pos)form.size;
        best = (chosen < wanted ? size > chosen : size >= wanted && size < chosen) ? i : best;
    }
    face->size = 0;
    FT_Error error = FT_Select_Size(face->handle, best);
    error = error ? error : FT_Load_Glyph(face->handle, index, FT_LOAD_COLOR);
    if (error) {
        return error;
    }
    const FT_Bitmap *bitmap = &face->handle->glyph->bitmap;
    float em = strikes[best].y_ppem / 64.0f;
    *scale = form.size / 64.0f / em;
    bool sane = em > 0 && fmaxf(bitmap->width, bitmap->rows) <= em * SP_MAX_GLYPH_EMS;
    return sane ? 0 : FT_Err_Invalid_Pixel_Size;
}

static const char *find_unsupported(const sp_face *face, uint32_t index)
{
    // Debian's FreeType has its calls for version 1 turned off, so the table's header is read. A
    // font that has layers as well has them for those who cannot draw its paints.
    FT_Byte version[2];
    FT_ULong size = sizeof version;
    if (!face->colored && FT_Load_Sfnt_Table(face->handle, TTAG_COLR, 0, version, &size) == 0 &&
        version[1] > 0) {
        return "COLR version 1";
    }
    hb_blob_t *svg = hb_ot_color_glyph_reference_svg(hb_font_get_face(face->shaping), index);
    bool has_svg = hb_blob_get_length(svg) > 0;
    hb_blob_destroy(svg);
    return has_svg ? "SVG" : NULL;
}

static FT_Error load_colors(sp_face *face, uint32_t index, sp_glyph_form form,
                            sp_loaded_glyph *glyph)
{
    const FT_GlyphSlotRec *slot = face->handle->glyph;
    if (!FT_HAS_FIXED_SIZES(face->handle)) {
        FT_Error error = load_layers(face, index, form, &glyph->colored);
        glyph->colored &= slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
        return error;
    }
    FT_Error error = load_bitmap(face, index, form, &glyph->scale);
    glyph->colored = !error && slot->format == FT_GLYPH_FORMAT_BITMAP &&
                     slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    if (FT_ERROR_BASE(error) == FT_Err_Unimplemented_Feature) {
        glyph->unsupported = "PNG, which this build of FreeType lacks,";
        return 0;
    }
    // FreeType has several words for a glyph that has no bitmap, as a space has none.
    bool absent = FT_ERROR_BASE(error) == FT_Err_Missing_Bitmap ||
                  FT_ERROR_BASE(error) == FT_Err_Invalid_Argument;
    return absent ? 0 : error;
}

bool sp_glyph_load(sp_face *face, uint32_t index, sp_glyph_form form, sp_loaded_glyph *glyph)
{
    *glyph = (sp_loaded_glyph){.scale = 1};
    FT_Error error = face->colored ? load_colors(face, index, form, glyph) : 0;
    bool outlined = !error && !glyph->colored && FT_IS_SCALABLE(face->handle);
    if (outlined) {
        glyph->scale = 1;
        glyph->unsupported =
            glyph->unsupported ? glyph->unsupported : find_unsupported(face, index);
        error = load_outline(face, index, form, 0);
    }
    if (error) {
        return sp_fail("%s: glyph %u cannot be drawn (%s)", face->name, index,
                       sp_face_error(error));
    }
    const FT_GlyphSlotRec *slot = face->handle->glyph;
    if (glyph->colored || (outlined && slot->outline.n_points)) {
        int left = (int)floorf(slot->bitmap_left * glyph->scale);
        int top = (int)floorf(-slot->bitmap_top * glyph->scale);
        int right = (int)ceilf((slot->bitmap_left + (int)slot->bitmap.width) * glyph->scale);
        int bottom = (int)ceilf(((int)slot->bitmap.rows - slot->bitmap_top) * glyph->scale);
        glyph->box = (sp_irect){left, top, right - left, bottom - top};
    }
    return true;
}

// A tent filter, which is bilinear when it enlarges. FreeType's colours are premultiplied BGRA.
static void filter_pixel(const FT_Bitmap *bitmap, sp_vec2 center, float radius, uint8_t *rgba)
{
    float sum[4] = {0};
    float total = 0;
    for (int y = (int)ceilf(center.y - radius); y < center.y + radius; y++) {
        for (int x = (int)ceilf(center.x - radius); x < center.x + radius; x++) {
            float weight = (radius - fabsf(x - center.x)) * (radius - fabsf(y - center.y));
            total += weight;
            if ((unsigned)x < bitmap->width && (unsigned)y < bitmap->rows) {
                const uint8_t *bgra = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch + 4 * x;
                for (int i = 0; i < 4; i++) {
                    sum[i] += weight * bgra[i];
                }
            }
        }
    }
    for (int i = 0; i < 4; i++) {
        rgba[i < 3 ? 2 - i : i] = (uint8_t)(sum[i] / total + 0.5f);
    }
}

static void copy_colors(const FT_GlyphSlotRec *slot, const sp_loaded_glyph *glyph, uint8_t *to,
                        size_t pitch)
{
    for (int y = 0; y < glyph->box.height; y++, to += pitch) {
        for (int x = 0; x < glyph->box.width; x++) {
            sp_vec2 center = {(glyph->box.x + x + 0.5f) / glyph->scale - slot->bitmap_left - 0.5f,
                              (glyph->box.y + y + 0.5f) / glyph->scale + slot->bitmap_top - 0.5f};
            filter_pixel(&slot->bitmap, center, fmaxf(1 / glyph->scale, 1), to + 4 * x);
        }
    }
}

bool sp_glyph_render(sp_face *face, sp_glyph_form form, const sp_loaded_glyph *glyph, uint8_t *to,
                     size_t pitch)
{
    FT_GlyphSlot slot = face->handle->glyph;
    if (glyph->colored) {
        copy_colors(slot, glyph, to, pitch);
        return true;
    }
    FT_Error error =
        FT_Render_Glyph(slot, form.monochrome ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL);
    if (error) {
        return sp_fail("%s: glyph %u cannot be drawn (%s)", face->name, slot->glyph_index,
                       sp_face_error(error));
    }
    const FT_Bitmap *bitmap = &slot->bitmap;
    for (int y = 0; y < glyph->box.height && y < (int)bitmap->rows; y++, to += pitch) {
        const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (int x = 0; x < glyph->box.width && x < (int)bitmap->width; x++) {
            to[x] = bitmap->pixel_mode == FT_PIXEL_MODE_MONO
                        ? (uint8_t)((row[x / 8] >> (7 - x % 8) & 1) * UINT8_MAX)
                        : row[x];
        }
    }
    return true;
}
