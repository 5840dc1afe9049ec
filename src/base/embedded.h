// Files that fray_embed in cmake/Embed.cmake compiles into a binary. An array of them ends with a NULL path.
//
//   extern const fray_embedded_file fray_template_files[];
#pragma once

#include "base/buffer.h"

typedef struct {
  const char *path;   // relative to the embedded folder
  fray_span contents; // a zero byte follows
} fray_embedded_file;
