// Where this program and the files that come with it are, in a build folder or under any installation prefix.
#pragma once

#include "base/error.h"

#include <limits.h>

// All are absolute.
typedef struct {
  char module_folder[PATH_MAX];  // holds fray.so
  char library_folder[PATH_MAX]; // holds fray/, with the standard library's source and the definitions
} fray_installation;

bool fray_program_find(char path[PATH_MAX], fray_error *error);
bool fray_installation_find(fray_installation *installation, fray_error *error);
