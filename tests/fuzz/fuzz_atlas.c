// Atlas JSON: every frame of what is accepted can be found, and every animation plays.
#include "fuzz/fuzz.h"

#include "base/memory.h"
#include "sprite/atlas.h"

#include <math.h>
#include <string.h>

static void check_animation(const sp_atlas *atlas, const sp_sprite_animation *animation)
{
    static const double times[] = {-1, 0, 0.15, 3, 1e12};
    FUZZ_REQUIRE(sp_atlas_find_animation(atlas, animation->name));
    FUZZ_REQUIRE(isfinite(sp_sprite_animation_duration(animation)));
    for (size_t i = 0; i < SP_COUNT_OF(times); i++) {
        const sp_sprite_frame *frame = sp_sprite_animation_frame(animation, times[i]);
        FUZZ_REQUIRE(frame >= animation->frames &&
                     frame < animation->frames + animation->frame_count);
    }
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    // As a file is read: with a zero byte after it, which some versions of cJSON look at.
    char *text = sp_alloc(size + 1, 1);
    FUZZ_REQUIRE(text);
    sp_atlas *atlas = sp_atlas_parse(memcpy(text, data, size), size);
    free(text);
    if (!atlas) {
        return false;
    }
    sp_atlas_info info = sp_atlas_describe(atlas);
    for (int i = 0; i < info.frame_count; i++) {
        const sp_sprite_frame *frame = &info.frames[i];
        const sp_sprite_frame *found = sp_atlas_find_frame(atlas, frame->name);
        FUZZ_REQUIRE(found && found <= frame && strcmp(found->name, frame->name) == 0);
        FUZZ_REQUIRE(frame->source.width >= 0 && isfinite(frame->source.x + frame->pivot.y));
    }
    for (int i = 0; i < info.animation_count; i++) {
        check_animation(atlas, &info.animations[i]);
    }
    sp_atlas_destroy(atlas);
    return true;
}

// Single quotes stand for double ones.
static const char *const sheets[] = {
    "{'frames':{'a':{'frame':{'x':0,'y':0,'w':4,'h':2},'rotated':true,'trimmed':true,"
    "'spriteSourceSize':{'x':1,'y':2,'w':4,'h':2},'sourceSize':{'w':8,'h':8},"
    "'pivot':{'x':0.5,'y':1}},'b':{'frame':{'x':4,'y':0,'w':1,'h':1},'anchor':{'x':0,'y':1}}},"
    "'animations':{'walk':['a','b','a']},'meta':{'image':'a.png','size':{'w':8,'h':8}}}",

    "\xef\xbb\xbf{'frames':[\r\n{'filename':'0','frame':{'x':0,'y':0,'w':1,'h':1},'duration':50},"
    "{'filename':'1','frame':{'x':1,'y':0,'w':1,'h':1},'duration':0},"
    "{'frame':{'x':2,'y':0,'w':1,'h':1},'duration':1e3}],'meta':{'image':'b.png','frameTags':["
    "{'name':'f','from':0,'to':0,'direction':'forward'},"
    "{'name':'r','from':1,'to':2,'direction':'reverse','repeat':'2'},"
    "{'name':'p','from':0,'to':2,'direction':'pingpong','repeat':3},"
    "{'name':'q','from':0,'to':1,'direction':'pingpong_reverse'}]}}\r\n",
};

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    for (size_t i = 0; i < SP_COUNT_OF(sheets); i++) {
        char *text = sp_copy_text(sheets[i]);
        FUZZ_REQUIRE(text);
        for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
            *quote = '"';
        }
        add(text, strlen(text));
        free(text);
    }
}
