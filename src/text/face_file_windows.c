// FreeType takes a path in the system's code page, which may lack the letters of a user's name.
#include "text/face.h"

#include "base/files/disk.h"
#include "base/memory.h"

#include <stdlib.h>

// With a count of 0 it only seeks, and then 0 is success.
static unsigned long read_bytes(FT_Stream stream, unsigned long offset, unsigned char *bytes,
                                unsigned long count)
{
    FILE *file = stream->descriptor.pointer;
    bool found = offset <= stream->size && sp_disk_seek(file, offset);
    if (!count) {
        return !found;
    }
    return found ? (unsigned long)fread(bytes, 1, count, file) : 0;
}

static void close_stream(FT_Stream stream)
{
    fclose(stream->descriptor.pointer);
    free(stream);
}

FT_Error sp_face_open_file(FT_Library library, const char *path, FT_Long index, FT_Face *handle)
{
    FILE *file = sp_disk_open(path, "rb");
    if (!file) {
        return FT_Err_Cannot_Open_Resource;
    }
    FT_Stream stream = sp_alloc(1, sizeof(FT_StreamRec));
    if (!stream) {
        fclose(file);
        return FT_Err_Out_Of_Memory;
    }
    *stream = (FT_StreamRec){.size = (unsigned long)sp_disk_size(file),
                             .descriptor.pointer = file,
                             .read = read_bytes,
                             .close = close_stream};
    // FreeType closes the stream with the face, or at once if it fails.
    return FT_Open_Face(library, &(FT_Open_Args){FT_OPEN_STREAM, .stream = stream}, index, handle);
}
