// Finding the files that a model names, among those that its program gave or on disk.
#ifndef SP_MODEL_SOURCE_H
#define SP_MODEL_SOURCE_H

#include "model/description.h"

// The one of the descriptor's files that a model means by a name, or NULL.
const sp_model_file *sp_model_given_file(const sp_model_source *source, const char *name);

#endif
