// The games' sound, menus and saves. The replays that win them are in their own projects.
#include "example.h"

#include <southpaw/southpaw.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TAP(frame, name) #frame " key " #name " down\n" #frame " key " #name " up\n"
#define PAD(frame, name)                                                                           \
#frame " gamepad_button 0 " #name " down\n" #frame " gamepad_button 0 " #name " up\n"
#define CLICK(frame, place)                                                                        \
#frame " pointer " place "\n" #frame " button left down\n" #frame " button left up\n"

#define SAVE "my saves/save.txt"
#define SOKOBAN_SAVE(settings) "sokoban-save 1\n" settings "best 15 30 0 0 0 0 0\nend\n"
#define VALLEY_SAVE(settings)                                                                      \
    "valley-save 1\n" settings                                                                     \
    "fullscreen 0\nbest 300\nclock 0\nfires 0\nx 0\ny 0\nz 0\nyaw 0\nend\n"

enum {
    RATE = 48000,
    TENTH = RATE / 10 // The samples of a channel in a frame of 0.1 seconds.
};

static int forget_save(void **state)
{
    (void)state;
    remove(SAVE);
    return 0;
}

static void write_save(const char *text)
{
    assert_ok(sp_file_save(SAVE, text, strlen(text)));
}

static void assert_save_has(const char *expected)
{
    char *text = sp_file_load(SAVE, NULL);
    assert_ok(text);
    if (!strstr(text, expected)) {
        fail_msg("\"%s\" is not in: %s", expected, text);
    }
    sp_file_free(text);
}

static void replay(const char *game, const char *script)
{
    assert_int_equal(example_status(game, "--size", "80x60", "--save-folder", "my saves",
                                    "--audio-out", "sound.wav", "--replay", script),
                     0);
}

static void play(const char *game, const char *events)
{
    replay(game, example_script(events));
}

// The loudest sample on one side of the last run's sound, over some frames of 0.1 seconds.
static float peak(int side, int first, int count)
{
    sp_audio *audio = sp_audio_create(&(sp_audio_desc){RATE});
    sp_sound sound = sp_sound_load(audio, "sound.wav");
    assert_ok(sound.id);
    assert_true(sp_sound_describe(audio, sound).frames >= (first + count) * TENTH);
    assert_ok(sp_sound_play(audio, sound, NULL).id);
    float loudest = 0;
    for (int frame = 0; frame < first + count; frame++) {
        float samples[TENTH][2];
        assert_ok(sp_audio_mix(audio, samples[0], TENTH));
        for (int i = 0; i < TENTH && frame >= first; i++) {
            loudest = fmaxf(loudest, fabsf(samples[i][side]));
        }
    }
    sp_audio_destroy(audio);
    return loudest;
}

static void assert_same_sound_again(const char *game, const char *save, const char *events)
{
    void *sounds[2];
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        write_save(save);
        play(game, events);
        sounds[i] = sp_file_load("sound.wav", &sizes[i]);
        assert_ok(sounds[i]);
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_true(memcmp(sounds[0], sounds[1], sizes[0]) == 0);
    sp_file_free(sounds[0]);
    sp_file_free(sounds[1]);
}

static void sokoban_sounds_a_step_in_its_frame_and_the_same_each_time(void **state)
{
    (void)state;
    assert_same_sound_again("sokoban", SOKOBAN_SAVE("music 0\neffects 10\nfullscreen 0\nlevel 0\n"),
                            "0 dt 0.1\n" TAP(0, enter) TAP(3, left) "5 end\n");
    assert_true(peak(0, 0, 3) == 0);
    assert_true(peak(0, 3, 1) > 0.05f);
    assert_true(peak(0, 5, 1) == 0);
}

// The menu is laid out for 800 by 600, which is ten times this screen.
static void sokoban_keeps_progress_and_settings_from_every_device(void **state)
{
    (void)state;
    replay("sokoban", SOKOBAN_REPLAYS "/keyboard.input");
    assert_true(peak(0, 0, 24) > 0.1f && peak(0, 0, 24) < 1);
    play("sokoban", TAP(0, right) TAP(1, tab) TAP(2, right) PAD(3, down) PAD(4, left) PAD(5, down)
                        PAD(6, south) PAD(7, east));
    assert_save_has("music 8\neffects 7\nfullscreen 1\nlevel 1\nbest 15 0 ");
    play("sokoban", CLICK(0, "70 51") CLICK(1, "39 22.5") "2 pointer 55 27\n2 button left down\n"
                                                          "3 pointer 5 5\n");
    assert_save_has("music 0\neffects 0\nfullscreen 1\nlevel 1\nbest 15 0 ");
    play("sokoban", "0 dt 0.1\n" TAP(0, enter) TAP(1, left) "4 end\n");
    assert_true(peak(0, 0, 5) == 0 && peak(1, 0, 5) == 0);
    play("sokoban", TAP(0, tab) CLICK(1, "40 37") CLICK(2, "40 37"));
    assert_save_has("music 0\neffects 0\nfullscreen 1\nlevel 0\nbest 0 0 ");
}

static void valley_sounds_a_step_in_its_frame_and_the_same_each_time(void **state)
{
    (void)state;
    assert_same_sound_again("valley", VALLEY_SAVE("music 0\nnature 0\neffects 10\nquality 0\n"),
                            "0 dt 0.1\n2 key w down\n3 end\n");
    assert_true(peak(0, 0, 2) == 0);
    assert_true(peak(0, 2, 1) > 0.02f);
}

// From the east bank, facing north, the lake is on the left.
static void valley_places_the_water_round_the_listener(void **state)
{
    (void)state;
    write_save("valley-save 1\nmusic 0\nnature 10\neffects 0\nquality 0\nfullscreen 0\nbest 0\n"
               "clock 10\nfires 0\nx 2900\ny 0\nz 0\nyaw 0\nend\n");
    play("valley", "0 dt 2\n1 mouse 628 0\n2 end\n");
    assert_true(peak(0, 5, 15) > 1.2f * peak(1, 5, 15));
    assert_true(peak(1, 25, 35) > 1.2f * peak(0, 25, 35));
}

// The first run lights two beacons. The second starts there, and takes the trail's last two legs.
static void valley_keeps_progress_and_settings_from_every_device(void **state)
{
    (void)state;
    play("valley", "0 dt 0.1\n0 mouse 83 0\n1 key w down\n1 dt 2.07\n1 mouse 104 0\n2 dt 2.31\n"
                   "2 mouse -84 0\n3 dt 2.53\n3 mouse -220 0\n4 dt 2.45\n4 mouse -93 0\n"
                   "5 dt 3.51\n5 mouse -103 0\n6 dt 2.57\n6 mouse -36 0\n7 dt 2.87\n"
                   "7 mouse 197 0\n8 dt 0.1\n" TAP(8, escape) CLICK(9, "58 16") TAP(10, down)
                       PAD(11, left) CLICK(12, "46 27") "13 gamepad_axis 0 left_y -1\n"
                                                        "13 repeat right\n");
    assert_save_has("music 8\nnature 7\neffects 9\nquality 0\nfullscreen 0\nbest 0\n");
    assert_true(peak(0, 0, 180) > 0.1f && peak(0, 0, 180) < 1);
    play("valley", "0 key w down\n0 dt 2.07\n0 mouse 140 0\n1 dt 2.6\n");
    // The nine legs take 22.98 seconds.
    assert_save_has("music 8\nnature 7\neffects 9\nquality 0\nfullscreen 0\nbest 230\n");
}

static void valley_is_silent_with_every_volume_at_zero(void **state)
{
    (void)state;
    write_save(VALLEY_SAVE("music 0\nnature 0\neffects 0\nquality 0\n"));
    play("valley", "0 dt 1\n0 key w down\n" TAP(1, r));
    assert_true(peak(0, 0, 20) == 0 && peak(1, 0, 20) == 0);
    assert_save_has("best 300\n");
}

static void assert_refused(const char *game, const char *text, const char *cause,
                           const char *events)
{
    write_save(text);
    play(game, events);
    assert_example_printed("save.txt");
    assert_example_printed(cause);
    size_t size;
    char *kept = sp_file_load(SAVE, &size);
    assert_string_equal(kept, text);
    sp_file_free(kept);
}

static void a_damaged_or_newer_save_is_reported_and_kept_until_it_is_erased(void **state)
{
    (void)state;
    assert_refused("sokoban", "", "damaged", TAP(0, right));
    assert_refused("sokoban", "sokoban-save 1\nmusic 7\neffects", "damaged", TAP(0, right));
    assert_refused("sokoban", SOKOBAN_SAVE("music 1\neffects 1\nfullscreen 0\nlevel 7\n"),
                   "out of range", TAP(0, right));
    assert_refused("sokoban", "sokoban-save 2\n", "newer", TAP(0, tab) CLICK(1, "40 37"));
    play("sokoban", TAP(0, tab) CLICK(1, "40 37") CLICK(2, "40 37"));
    assert_save_has("sokoban-save 1\n");

    assert_refused("valley", VALLEY_SAVE("music 0\nnature 0\neffects 0\nquality 3\n"), "quality",
                   "0 end\n");
    assert_refused("valley", "valley-save 1\nmusic 7\nnatu", "nature", "0 end\n");
    assert_refused("valley", "valley-save 2\n", "newer", TAP(0, escape) CLICK(1, "40 44"));
    play("valley", TAP(0, escape) CLICK(1, "40 44") CLICK(2, "40 44"));
    assert_save_has("valley-save 1\n");
}

// That folder holds nothing of theirs, and gains nothing but the harness's two files.
static void they_run_from_any_folder(void **state)
{
    (void)state;
    assert_ok(sp_file_save("some other place/output.txt", "", 0));
    assert_int_equal(chdir("some other place"), 0);
    int sokoban = example_status("sokoban", "--size", "80x60");
    int valley = example_status("valley", "--size", "80x60");
    int count = 0;
    sp_file_free(sp_folder_list(".", &count));
    assert_int_equal(chdir(".."), 0);
    assert_true(sokoban == 0 && valley == 0);
    assert_int_equal(count, 2);
}

#define fresh_test(name) cmocka_unit_test_setup(name, forget_save)

int main(void)
{
    const struct CMUnitTest tests[] = {
        fresh_test(sokoban_sounds_a_step_in_its_frame_and_the_same_each_time),
        fresh_test(sokoban_keeps_progress_and_settings_from_every_device),
        fresh_test(valley_sounds_a_step_in_its_frame_and_the_same_each_time),
        fresh_test(valley_places_the_water_round_the_listener),
        fresh_test(valley_keeps_progress_and_settings_from_every_device),
        fresh_test(valley_is_silent_with_every_volume_at_zero),
        fresh_test(a_damaged_or_newer_save_is_reported_and_kept_until_it_is_erased),
        fresh_test(they_run_from_any_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
