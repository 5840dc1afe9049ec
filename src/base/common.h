// The standard types and small macros that every file uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FRAY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__)
#define FRAY_PRINTF(format_position) __attribute__((format(printf, format_position, (format_position) + 1)))
#define FRAY_PREFETCH(address) __builtin_prefetch(address)
#define FRAY_NEVER_INLINE __attribute__((noinline))
#else
#define FRAY_PRINTF(format_position)
#define FRAY_PREFETCH(address) ((void)(address))
#define FRAY_NEVER_INLINE
#endif

static inline double fray_clamp(double value, double low, double high) {
  return value < low ? low : value > high ? high : value;
}
