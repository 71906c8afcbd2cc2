// Runs assimp, and serves it files, so that each is found and limited in the same way.
#include "model/assimp/import.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "model/assimp/claims.h"
#include "model/assimp/obj.h"
#include "model/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include <stdlib.h>
#include <string.h>

typedef struct contents {
    char *bytes;
    size_t size;
} contents;

typedef struct file_server {
    struct aiFileIO callbacks;
    const char *model_path;
    contents model; // assimp opens it many times.
    char missing_materials[SP_PATH_SIZE];
    char failure[SP_MESSAGE_SIZE]; // Why a file that exists could not be read.
} file_server;

typedef struct open_file {
    struct aiFile callbacks;
    contents contents;
    size_t position;
} open_file;

static size_t read_items(struct aiFile *handle, char *target, size_t size, size_t count)
{
    open_file *file = (open_file *)handle;
    size_t available = size ? (file->contents.size - file->position) / size : 0;
    count = count < available ? count : available;
    if (count) {
        memcpy(target, file->contents.bytes + file->position, size * count);
    }
    file->position += size * count;
    return count;
}

static size_t tell_position(struct aiFile *handle)
{
    return ((open_file *)handle)->position;
}

static size_t tell_size(struct aiFile *handle)
{
    return ((open_file *)handle)->contents.size;
}

// A negative offset arrives wrapped around, and the sum unwraps it.
static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)handle;
    offset += origin == aiOrigin_CUR   ? file->position
              : origin == aiOrigin_END ? file->contents.size
                                       : 0;
    if (offset > file->contents.size) {
        return aiReturn_FAILURE;
    }
    file->position = offset;
    return aiReturn_SUCCESS;
}

// assimp would take a byte order mark as part of the first line, and skip the line.
static void remove_byte_order_mark(contents *text)
{
    if (strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0) {
        text->size -= 3;
        memmove(text->bytes, text->bytes + 3, text->size + 1);
    }
}

static contents read_companion(file_server *server, const char *written)
{
    contents file = {0};
    char path[SP_PATH_SIZE];
    bool is_materials = sp_path_ends_with(written, ".mtl");
    if (!sp_path_resolve(server->model_path, written, path)) {
        if (is_materials && !*server->missing_materials) {
            snprintf(server->missing_materials, SP_PATH_SIZE, "%s", sp_path_name(written));
        }
        return file;
    }
    file.bytes = sp_file_read(path, SP_MAX_MODEL_FILE_SIZE, &file.size);
    if (!file.bytes) {
        snprintf(server->failure, sizeof server->failure, "%s", sp_error());
    } else if (is_materials) {
        *server->missing_materials = '\0';
        remove_byte_order_mark(&file);
    }
    return file;
}

static struct aiFile *open_for_assimp(struct aiFileIO *callbacks, const char *path,
                                      const char *mode)
{
    (void)mode;
    file_server *server = (file_server *)callbacks;
    open_file *file = sp_alloc(1, sizeof *file);
    if (!file) {
        snprintf(server->failure, sizeof server->failure, "%s", sp_error());
        return NULL;
    }
    file->contents =
        strcmp(path, server->model_path) == 0 ? server->model : read_companion(server, path);
    if (!file->contents.bytes) {
        free(file);
        return NULL;
    }
    file->callbacks = (struct aiFile){
        .ReadProc = read_items,
        .TellProc = tell_position,
        .FileSizeProc = tell_size,
        .SeekProc = seek,
    };
    return &file->callbacks;
}

static void close_for_assimp(struct aiFileIO *callbacks, struct aiFile *handle)
{
    open_file *file = (open_file *)handle;
    if (file->contents.bytes != ((file_server *)callbacks)->model.bytes) {
        free(file->contents.bytes);
    }
    free(file);
}

static bool explain_refusal(void)
{
    const char *reason = aiGetErrorString();
    if (strstr(reason, "No suitable reader")) {
        return sp_fail("not a kind of model that assimp reads");
    }
    if (strstr(reason, "mNumMeshes is 0") || strstr(reason, "contains no faces") ||
        strstr(reason, "too small")) {
        return sp_fail("the file holds no triangles");
    }
    if (strstr(reason, "bad_alloc")) {
        return sp_fail("out of memory");
    }
    return sp_fail("%.*s", (int)strcspn(reason, "\r\n"),
                   *reason ? reason : "assimp gave no reason");
}

static bool prepare_model(const char *path, contents *model)
{
    remove_byte_order_mark(model);
    if (model->size == 0) {
        return sp_fail("the file is empty");
    }
    if (!sp_path_ends_with(path, ".obj")) {
        return sp_check_model_claims(path, model->bytes, model->size);
    }
    char *text = model->bytes;
    model->bytes = sp_tidy_obj(text, &model->size);
    free(text);
    return model->bytes != NULL;
}

static bool run_assimp(sp_import *import, file_server *server)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    // Otherwise a file with no mesh is given one that draws its skeleton.
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    import->scene = aiImportFileExWithProperties(import->path,
                                                 aiProcess_ValidateDataStructure |
                                                     aiProcess_Triangulate | aiProcess_GenUVCoords,
                                                 &server->callbacks, settings);
    aiReleasePropertyStore(settings);
    if (*server->failure) {
        return sp_fail("%s", server->failure);
    }
    if (!import->scene) {
        return explain_refusal();
    }
    if (*server->missing_materials) {
        sp_log(&import->desc.logger, SP_LOG_WARNING, "%s: material file \"%s\" was not found",
               import->path, server->missing_materials);
    }
    const struct aiString *format = sp_import_property(import, "SourceAsset_Format", AI_AISTRING);
    import->is_gltf = format && strncmp(format->data, "glTF2", 5) == 0;
    return import->scene->mRootNode || sp_fail("the file holds no triangles");
}

bool sp_import_open(sp_import *import, const char *path, const sp_model_desc *desc)
{
    *import = (sp_import){.path = path, .desc = desc ? *desc : (sp_model_desc){0}};
    file_server server = {.callbacks = {open_for_assimp, close_for_assimp}, .model_path = path};
    server.model.bytes = sp_file_read(path, SP_MAX_MODEL_FILE_SIZE, &server.model.size);
    if (!server.model.bytes) {
        return false;
    }
    bool opened = (prepare_model(path, &server.model) && run_assimp(import, &server)) ||
                  sp_fail("%s: %s", path, sp_error());
    free(server.model.bytes);
    return opened;
}

void sp_import_close(sp_import *import)
{
    aiReleaseImport(import->scene);
}

const void *sp_import_property(const sp_import *import, const char *name, aiMetadataType type)
{
    const struct aiMetadata *properties = import->scene->mMetaData;
    for (unsigned i = 0; properties && i < properties->mNumProperties; i++) {
        if (properties->mValues[i].mType == type && strcmp(properties->mKeys[i].data, name) == 0) {
            return properties->mValues[i].mData;
        }
    }
    return NULL;
}
