// Runs assimp, and serves it files, so that each is found and limited in the same way.
#include "model/assimp/import.h"

#include "base/file.h"
#include "base/memory.h"
#include "model/assimp/claims.h"
#include "model/assimp/repairs.h"
#include "model/paths.h"
#include "model/source.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include <stdlib.h>
#include <string.h>

typedef struct contents {
    const char *bytes;
    size_t size;
    char *owned; // The same bytes, if they are to be freed.
} contents;

typedef struct file_server {
    struct aiFileIO callbacks;
    const sp_model_source *source;
    contents model; // assimp opens it many times.
    char missing_materials[SP_PATH_SIZE];
    char failure[SP_MESSAGE_SIZE]; // Why a file that exists could not be read.
    bool warned_of_outside;        // assimp tries many spellings of a name.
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

// The path is the model's folder, and then the name that the model gives.
static contents read_companion(file_server *server, const char *written)
{
    const char *model_path = server->source->path;
    size_t folder = (size_t)(sp_path_name(model_path) - model_path);
    const char *name = written + (strncmp(written, model_path, folder) == 0 ? folder : 0);
    const sp_model_file *given = sp_model_given_file(server->source, name);
    if (given) {
        return (contents){given->data, given->size};
    }
    contents file = {0};
    char path[SP_PATH_SIZE];
    sp_file_finding finding = sp_path_resolve(server->source, written, path);
    if (finding == SP_FILE_OUTSIDE && !server->warned_of_outside) {
        server->warned_of_outside = true;
        sp_file_report_finding(finding, name);
        sp_model_warn(server->source, "%s", sp_error());
    }
    if (finding != SP_FILE_FOUND) {
        if (sp_path_ends_with(written, ".mtl") && !*server->missing_materials) {
            snprintf(server->missing_materials, SP_PATH_SIZE, "%s", sp_path_name(written));
        }
        return file;
    }
    file.bytes = file.owned = sp_file_read(path, SP_MAX_MODEL_FILE_SIZE, &file.size);
    if (!file.bytes) {
        snprintf(server->failure, sizeof server->failure, "%s", sp_error());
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
        strcmp(path, server->source->path) == 0 ? server->model : read_companion(server, path);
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
    (void)callbacks;
    open_file *file = (open_file *)handle;
    free(file->contents.owned);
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

static const struct aiScene *run_assimp(file_server *server)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    // Otherwise a file with no mesh is given one that draws its skeleton.
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileExWithProperties(
        server->source->path,
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenUVCoords,
        &server->callbacks, settings);
    aiReleasePropertyStore(settings);
    if (*server->failure) {
        sp_fail("%s", server->failure);
    } else if (!scene) {
        explain_refusal();
    } else if (!scene->mRootNode) {
        sp_fail("the file holds no triangles");
    } else {
        return scene;
    }
    aiReleaseImport(scene);
    return NULL;
}

const struct aiScene *sp_assimp_import(const sp_model_source *source)
{
    file_server server = {
        {open_for_assimp, close_for_assimp}, source, {source->bytes, source->size}};
    char *repaired = NULL;
    if (!sp_check_model_claims(source->path, source->bytes, source->size) ||
        !sp_repair_for_assimp(source->path, source->bytes, &server.model.size, &repaired)) {
        return NULL;
    }
    server.model.bytes = repaired ? repaired : source->bytes;
    const struct aiScene *scene = run_assimp(&server);
    if (scene && *server.missing_materials) {
        sp_model_warn(source, "material file \"%s\" was not found", server.missing_materials);
    }
    free(repaired);
    return scene;
}

const void *sp_assimp_property(const struct aiScene *scene, const char *name, aiMetadataType type)
{
    const struct aiMetadata *properties = scene->mMetaData;
    for (unsigned i = 0; properties && i < properties->mNumProperties; i++) {
        if (properties->mValues[i].mType == type && strcmp(properties->mKeys[i].data, name) == 0) {
            return properties->mValues[i].mData;
        }
    }
    return NULL;
}
