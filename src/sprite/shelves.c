#include "sprite/shelves.h"

static sp_irect *lowest_fit(sp_shelves *shelves, const sp_irect *rect)
{
    sp_irect *best = NULL;
    for (int i = 0; i < SP_OPEN_SHELVES; i++) {
        sp_irect *rest = &shelves->rests[i];
        if (rest->width >= rect->width && rest->height >= rect->height &&
            (!best || rest->height < best->height)) {
            best = rest;
        }
    }
    return best;
}

// The new row takes the place of the fullest.
static sp_irect *open_shelf(sp_shelves *shelves, int height)
{
    sp_irect *fullest = shelves->rests;
    for (int i = 1; i < SP_OPEN_SHELVES; i++) {
        fullest = shelves->rests[i].width < fullest->width ? &shelves->rests[i] : fullest;
    }
    *fullest = (sp_irect){0, shelves->used_height, shelves->width, height};
    shelves->used_height += height;
    return fullest;
}

bool sp_shelves_place(sp_shelves *shelves, sp_irect *rect)
{
    sp_irect *rest = lowest_fit(shelves, rect);
    bool wasteful = !rest || rest->height > 2 * rect->height;
    if (wasteful && rect->width <= shelves->width &&
        rect->height <= shelves->height - shelves->used_height) {
        rest = open_shelf(shelves, rect->height);
    }
    if (!rest) {
        return false;
    }
    rect->x = rest->x;
    rect->y = rest->y;
    rest->x += rect->width;
    rest->width -= rect->width;
    shelves->used_width = rest->x > shelves->used_width ? rest->x : shelves->used_width;
    return true;
}
