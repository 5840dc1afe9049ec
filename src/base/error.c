#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void format_at(fray_error *error, size_t offset, const char *format, va_list arguments) {
  (void)vsnprintf(error->message + offset, sizeof error->message - offset, format, arguments);
}

void fray_error_set(fray_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  format_at(error, 0, format, arguments);
  va_end(arguments);
}

void fray_error_append(fray_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  format_at(error, strlen(error->message), format, arguments);
  va_end(arguments);
}

void fray_error_prefix(fray_error *error, const char *format, ...) {
  fray_error cause = *error;
  va_list arguments;
  va_start(arguments, format);
  format_at(error, 0, format, arguments);
  va_end(arguments);
  fray_error_append(error, ": %s", cause.message);
}
