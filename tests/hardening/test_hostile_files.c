// Files that pass a limit, or claim more than they hold. Each is opened in a child process that
// has one second of processor time and 2 GB of address space.
#include "support/support.h"

#include "base/file.h"
#include "base/memory.h"
#include "image/dds.h"
#include "input/script.h"

#include <southpaw/southpaw.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// A sanitizer reserves terabytes for itself, and is slow.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif

// Runs in the child, and returns its exit status.
typedef int file_opener(const char *path);

static int open_with_info(const char *path)
{
    return execl(COMMAND_PATH, "southpaw", "info", path, NULL);
}

static int open_as_replay(const char *path)
{
    return execl(ROOM_PATH, "room", "--headless", "--backend", "cpu", "--threads", "1", "--replay",
                 path, NULL);
}

static int status_of(bool opened)
{
    fprintf(stderr, "%s\n", sp_error());
    return opened ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int open_as_atlas(const char *path)
{
    sp_device *device = sp_device_create(&(sp_device_desc){SP_BACKEND_CPU, 8, 8, .threads = 1});
    return status_of(sp_atlas_load(device, path) != NULL);
}

static int open_as_font(const char *path)
{
    return status_of(sp_font_load(path) != NULL);
}

static int run_limited(file_opener *open_file, const char *path)
{
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
#ifndef SANITIZED
        setrlimit(RLIMIT_CPU, &(struct rlimit){1, 2});
        setrlimit(RLIMIT_AS, &(struct rlimit){2000000000, 2000000000});
#endif
        int status = freopen("errors.txt", "w", stderr) ? open_file(path) : -1;
        fflush(stderr);
        _exit(status);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static void assert_refused(file_opener *open_file, const char *path, const char *cause)
{
    int status = run_limited(open_file, path);
    remove(path);
    size_t size;
    char *errors = sp_file_read("errors.txt", 1 << 20, &size);
    assert_ok(errors);
    // The command outlives its worker, and reports the signal that stopped it.
    bool timed_out = strstr(errors, strsignal(SIGXCPU)) != NULL;
    if (status != 1 || timed_out || !strstr(errors, path) || !strstr(errors, cause)) {
        fail_msg("%s should be refused for \"%s\", but gave status %d and: %s", path, cause, status,
                 errors);
    }
    free(errors);
}

// These return the path. The bytes are a string literal.
#define write_bytes(path, bytes) write_file(path, bytes, sizeof(bytes) - 1)
static const char *write_file(const char *path, const void *data, size_t size)
{
    assert_ok(sp_file_write(path, data, size));
    return path;
}

// The file is sparse, so it takes no room.
static const char *lengthen(const char *path, size_t size)
{
    assert_int_equal(truncate(path, (off_t)size), 0);
    return path;
}

// Writes `start`, then `piece` many times, then `end`. The piece may show its number, from 1.
static const char *write_repeated(const char *path, const char *start, const char *piece, int times,
                                  const char *end)
{
    FILE *file = sp_file_open(path, "wb");
    assert_ok(file);
    fputs(start, file);
    int before_number = (int)strcspn(piece, "#");
    for (int i = 1; i <= times; i++) {
        fprintf(file, "%.*s", before_number, piece);
        if (piece[before_number]) {
            fprintf(file, "%d%s", i, piece + before_number + 1);
        }
    }
    fputs(end, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

static const char *write_dds(const char *path, uint32_t side, uint32_t layers)
{
    struct {
        sp_dds_header header;
        sp_dds_extension extension;
        uint8_t texels[64];
    } file = {{.magic = SP_DDS_MAGIC,
               .size = sizeof file.header - sizeof file.header.magic,
               .width = side,
               .height = side,
               .pixel_format = {32, SP_DDPF_FOURCC, SP_DDS_DX10}},
              {sp_dds_dxgi_format(SP_FORMAT_RGBA32F), SP_DDS_DIMENSION_2D, 0, layers}};
    return write_file(path, &file, sizeof file);
}

static void a_dds_file_that_lies_or_passes_a_limit_is_refused(void **state)
{
    (void)state;
    assert_refused(open_with_info, write_dds("wide.dds", 16385, 1), "16384");
    assert_refused(open_with_info, write_dds("wrapping.dds", 1u << 31, 1), "16384");
    assert_refused(open_with_info, write_dds("layers.dds", 1, UINT32_MAX), "2048");
    assert_refused(open_with_info, write_dds("terabytes.dds", 16384, 2048), "cut short");
    assert_refused(open_with_info, write_dds("gigabyte.dds", 8192, 1), "cut short");
    assert_refused(open_with_info,
                   lengthen(write_dds("long.dds", 1, 1), SP_MAX_IMAGE_FILE_SIZE + 1), "limit");
}

#define PNG(side)                                                                                  \
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR" side side "\x08\x06\0\0\0crc!"                                 \
    "\0\0\0\x08IDAT\x78\x9c\x03\0\0\0\0\x01"                                                       \
    "crc!\0\0\0\0IENDcrc!"

static void other_images_that_claim_more_than_they_hold_are_refused(void **state)
{
    (void)state;
    static const char bmp[] = "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\0\x40\0\0\0\x40\0\0\x01\0\x18"
                              "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    static const char tga[] = "\0\0\x02\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x20\x08";
    static const char jpeg[] = "\xff\xd8\xff\xc0\0\x0b\x08\x40\0\x40\0\x01\x01\x11\0\xff\xd9";
    assert_refused(open_with_info, write_bytes("wide.png", PNG("\0\0\x40\x01")), "16384");
    assert_refused(open_with_info, write_bytes("empty.png", PNG("\0\0\x20\0")), "cut short");
    assert_refused(open_with_info, write_bytes("empty.bmp", bmp), "cut short");
    assert_refused(open_with_info, write_bytes("empty.tga", tga), "cut short");
    assert_refused(open_with_info, write_bytes("empty.jpg", jpeg), "cut short");
    assert_refused(open_with_info, lengthen(write_bytes("part.bmp", bmp), 1 << 20), "cut short");
    assert_refused(open_with_info, lengthen(write_bytes("part.tga", tga), 1 << 20), "cut short");
}

static void a_script_beyond_a_limit_is_refused(void **state)
{
    (void)state;
    const char *path = write_bytes("long.input", "southpaw-input 1\n");
    assert_refused(open_as_replay, lengthen(path, SP_SCRIPT_MAX_SIZE + 1), "limit");
    assert_refused(open_as_replay, write_bytes("late.input", "southpaw-input 1\n100000001 end\n"),
                   "100000000");
    assert_refused(open_as_replay,
                   write_bytes("wide.input", "southpaw-input 1\n0 resize 16385 1\n"), "16384");
    assert_refused(open_as_replay,
                   write_repeated("text.input", "southpaw-input 1\n0 text \"", "a", 5000, "\"\n"),
                   "limit");
}

static void an_atlas_or_font_beyond_a_limit_is_refused(void **state)
{
    (void)state;
    assert_refused(open_as_atlas,
                   lengthen(write_bytes("long.json", "{"), SP_MAX_ATLAS_FILE_SIZE + 1), "limit");
    assert_refused(open_as_atlas, write_repeated("deep.json", "", "[", 1000000, ""), "JSON");
    assert_refused(open_as_atlas,
                   write_repeated("many.json", "{\"frames\":[", "{},", SP_MAX_ATLAS_FRAMES, "{}]}"),
                   "65536");
    assert_refused(open_as_font,
                   lengthen(write_bytes("long.ttf", "true"), SP_MAX_FONT_FILE_SIZE + 1), "limit");
    assert_refused(open_as_font, write_bytes("tables.ttf", "\0\x01\0\0\xff\xff\0\0\0\0\0\0"),
                   "font");
}

#define GLTF "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"

// The causes for assimp's formats depend on whether it is there, so they are not checked.
static void a_model_that_lies_or_nests_too_deep_is_refused(void **state)
{
    (void)state;
    static const char vertices[] = GLTF
        "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":"
        "0}}]}],\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":150000000}]}";
    static const char ply[] = "ply\nformat binary_little_endian 1.0\nelement vertex 150000000\n"
                              "property float x\nproperty float y\nproperty float z\nend_header\n0";
    assert_refused(open_with_info, write_bytes("vertices.gltf", vertices), "limit");
    assert_refused(open_with_info, write_bytes("vertices.ply", ply), "");
    assert_refused(open_with_info,
                   write_bytes("chunk.glb", "glTF\x02\0\0\0\0\0\0\x70\0\0\0\x6fJSON{}  "),
                   "cut short");
    assert_refused(open_with_info, write_bytes("faces.off", "OFF\n150000000 150000000 0\n0 0 0\n"),
                   "");
    assert_refused(open_with_info, write_repeated("faces.stl", "", "z", 134, ""), "");
    assert_refused(open_with_info, write_repeated("brackets.gltf", GLTF "\"a\":", "[", 1000000, ""),
                   "JSON");
    assert_refused(
        open_with_info,
        write_repeated("deep.gltf", GLTF "\"nodes\":[", "{\"children\":[#]},", 100000, "{}]}"),
        "1024");
    assert_refused(open_with_info, write_bytes("index.obj", "v 0 0 0\nf 1 1 2000000000\n"),
                   "out of range");
    assert_refused(open_with_info,
                   lengthen(write_bytes("long.obj", "v"), SP_MAX_MODEL_FILE_SIZE + 1ull), "limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dds_file_that_lies_or_passes_a_limit_is_refused),
        cmocka_unit_test(other_images_that_claim_more_than_they_hold_are_refused),
        cmocka_unit_test(a_script_beyond_a_limit_is_refused),
        cmocka_unit_test(an_atlas_or_font_beyond_a_limit_is_refused),
        cmocka_unit_test(a_model_that_lies_or_nests_too_deep_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
