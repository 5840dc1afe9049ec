// For loops that the compiler turns into vector code: plain C over fixed-size arrays, with selections for branches.
//
//   FRAY_LANEWISE void scale(float *values) { for (int i = 0; i < 64; i++) values[i] *= 2; }
//   FRAY_COMPILE_TWICE(scale, float *)
//   scale_with(fray_has_avx2(), values);
//
// One source then serves AVX2, SSE2 and NEON. Each lane does the same IEEE operations in the same order whatever the
// width, with no fused multiply-add and no approximate reciprocal, so the results are equal bit for bit.
#pragma once

#include "base/bits.h"
#include "base/vector.h"

#if defined(__GNUC__)
// Always inlined, so that it is compiled afresh for the instruction set of each caller.
#define FRAY_LANEWISE static inline __attribute__((always_inline))
// Keeps a short loop whole until it is vectorised.
#define FRAY_LANE_LOOP _Pragma("GCC unroll 2")
#define FRAY_UNROLLED _Pragma("GCC unroll 8")
#else
#define FRAY_LANEWISE static inline
#define FRAY_LANE_LOOP
#define FRAY_UNROLLED
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define FRAY_CAN_AVX2
#define FRAY_AVX2 __attribute__((target("avx2,bmi")))
static inline bool fray_has_avx2(void) { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"); }
#else
#define FRAY_AVX2
static inline bool fray_has_avx2(void) { return false; }
#endif

// Defines FUNCTION_with(avx2, argument), which runs the function as compiled for AVX2 or for the baseline.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FRAY_COMPILE_TWICE(function, type)                                     \
  FRAY_AVX2 static void function##_avx2(type argument) { function(argument); } \
  static void function##_baseline(type argument) { function(argument); }       \
  static void function##_with(bool avx2, type argument) { (avx2 ? function##_avx2 : function##_baseline)(argument); }
// NOLINTEND(bugprone-macro-parentheses)

// Columns are worked through a group of slots at a time, members or not, and a mask picks the results to keep.
#define FRAY_GROUP 32

static inline uint32_t fray_group_mask(const uint64_t *bits, size_t first) {
  return (uint32_t)(bits[first / 64] >> first % 64);
}

static inline void fray_group_add(uint64_t *bits, size_t first, uint32_t mask) {
  bits[first / 64] |= (uint64_t)mask << first % 64;
}

// A table, because SSE2 cannot shift each lane by its own amount.
FRAY_LANEWISE uint32_t fray_lane_bit(size_t lane) {
#define FRAY_FOUR_BITS(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
  static const uint32_t bits[FRAY_GROUP] = {FRAY_FOUR_BITS(0),  FRAY_FOUR_BITS(4),  FRAY_FOUR_BITS(8),
                                            FRAY_FOUR_BITS(12), FRAY_FOUR_BITS(16), FRAY_FOUR_BITS(20),
                                            FRAY_FOUR_BITS(24), FRAY_FOUR_BITS(28)};
#undef FRAY_FOUR_BITS
  return bits[lane];
}

FRAY_LANEWISE bool fray_in_mask(uint32_t mask, size_t lane) { return (mask & fray_lane_bit(lane)) != 0; }
// Or these together to make a mask.
FRAY_LANEWISE uint32_t fray_lane_bit_if(bool condition, size_t lane) {
  return fray_lane_bit(lane) & -(uint32_t)condition;
}

// The mask of a group in a column of booleans.
FRAY_LANEWISE uint32_t fray_group_flags(const uint8_t *flags, size_t first) {
  uint32_t mask = 0;
  for (size_t i = 0; i < FRAY_GROUP; i += 8) {
    // The product gathers the low bit of each byte in the top one.
    const uint8_t *bytes = flags + first + i;
    uint64_t eight = bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24 |
                     (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 |
                     (uint64_t)bytes[7] << 56;
    mask |= (uint32_t)(eight * 0x0102040810204080U >> 56) << i;
  }
  return mask;
}

// Writes the lanes in the mask and leaves the others as they are.
FRAY_LANEWISE void fray_group_store(float *restrict column, uint32_t mask, const float *restrict values) {
  for (size_t i = 0; i < FRAY_GROUP; i++) {
    float kept = column[i], value = values[i];
    column[i] = fray_in_mask(mask, i) ? value : kept;
  }
}

// Visits the slots of a group that are in its mask.
#define FRAY_EACH_IN_MASK(slot, first, mask)                                                                        \
  for (size_t slot##_left = (mask), slot = 0; slot##_left && (slot = (first) + fray_lowest_bit(slot##_left), true); \
       slot##_left &= slot##_left - 1)

// Unlike fminf and fmaxf, these are one instruction.
FRAY_LANEWISE float fray_minf(float a, float b) { return a < b ? a : b; }
FRAY_LANEWISE float fray_maxf(float a, float b) { return a > b ? a : b; }
// Zero for a value too small to matter.
FRAY_LANEWISE float fray_flushf(float value) { return fabsf(value) < 1e-6F ? 0 : value; }

// atan2 to within 4e-7. The C library's is slower, does not vectorise, and may differ from one processor to another.
FRAY_LANEWISE float fray_angle_of(float x, float y) {
  float across = fabsf(x), down = fabsf(y);
  float low = fray_minf(across, down), high = fray_maxf(fray_maxf(across, down), 1e-30F);
  // Past 22.5 degrees, measure from the diagonal. The Taylor series then needs few terms.
  bool diagonal = low > 0.41421356F * high;
  float t = (diagonal ? low - high : low) / (diagonal ? low + high : high), s = t * t;
  float tail = 1 / 9.F - s * (1 / 11.F - s * (1 / 13.F - s * (1 / 15.F)));
  float angle = t - t * s * (1 / 3.F - s * (1 / 5.F - s * (1 / 7.F - s * tail)));
  angle += diagonal ? (float)(FRAY_PI / 4) : 0;
  angle = down > across ? (float)(FRAY_PI / 2) - angle : angle;
  angle = x < 0 ? (float)FRAY_PI - angle : angle;
  return y < 0 ? -angle : angle;
}
