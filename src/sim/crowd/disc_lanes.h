// Turns eight discs from anywhere into one array for each member. It only moves bits, but compilers do that so poorly
// that it is the one place with intrinsics.
#pragma once

#include "sim/crowd/model.h"

#define FRAY_DISC_LANES 8

// The first eight members of fray_disc, in the same order.
typedef struct {
  float x[FRAY_DISC_LANES], y[FRAY_DISC_LANES], radius[FRAY_DISC_LANES], mass[FRAY_DISC_LANES];
  float velocity_x[FRAY_DISC_LANES], velocity_y[FRAY_DISC_LANES];
  uint32_t slot[FRAY_DISC_LANES], quarry[FRAY_DISC_LANES];
} fray_disc_lanes;

_Static_assert(offsetof(fray_disc, quarry) * FRAY_DISC_LANES == offsetof(fray_disc_lanes, quarry), "the same order");

FRAY_LANEWISE fray_disc fray_disc_in(const fray_disc_lanes *lanes, int i) {
  return (fray_disc){lanes->x[i],          lanes->y[i],          lanes->radius[i], lanes->mass[i],
                     lanes->velocity_x[i], lanes->velocity_y[i], lanes->slot[i],   lanes->quarry[i]};
}

#ifdef FRAY_CAN_AVX2
#include <immintrin.h>

// Four members of each disc, from `member` on, into four arrays.
FRAY_AVX2 static inline void fray_transpose_avx2(fray_disc_lanes *lanes, const fray_disc *const *discs, size_t member) {
  __m256 rows[4];
  for (int i = 0; i < 4; i++)
    rows[i] = _mm256_loadu2_m128((const float *)discs[i + 4] + member, (const float *)discs[i] + member);
  __m256 front = _mm256_unpacklo_ps(rows[0], rows[1]), front_rest = _mm256_unpacklo_ps(rows[2], rows[3]);
  __m256 back = _mm256_unpackhi_ps(rows[0], rows[1]), back_rest = _mm256_unpackhi_ps(rows[2], rows[3]);
  float *arrays = (float *)lanes + member * FRAY_DISC_LANES;
  _mm256_storeu_ps(arrays, _mm256_shuffle_ps(front, front_rest, 0x44));
  _mm256_storeu_ps(arrays + 8, _mm256_shuffle_ps(front, front_rest, 0xee));
  _mm256_storeu_ps(arrays + 16, _mm256_shuffle_ps(back, back_rest, 0x44));
  _mm256_storeu_ps(arrays + 24, _mm256_shuffle_ps(back, back_rest, 0xee));
}
#endif

FRAY_LANEWISE void fray_discs_to_lanes(fray_disc_lanes *lanes, const fray_disc *const *discs, bool avx2) {
#ifdef FRAY_CAN_AVX2
  if (avx2) {
    fray_transpose_avx2(lanes, discs, 0);
    fray_transpose_avx2(lanes, discs, 4);
    return;
  }
#endif
  (void)avx2;
  for (int i = 0; i < FRAY_DISC_LANES; i++) {
    const fray_disc *disc = discs[i];
    lanes->x[i] = disc->x, lanes->y[i] = disc->y, lanes->radius[i] = disc->radius, lanes->mass[i] = disc->mass;
    lanes->velocity_x[i] = disc->velocity_x, lanes->velocity_y[i] = disc->velocity_y;
    lanes->slot[i] = disc->slot, lanes->quarry[i] = disc->quarry;
  }
}
