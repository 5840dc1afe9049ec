// Hashes that are equal in every process and on every machine.
#pragma once

#include "base/common.h"

// XXH3. Pass an earlier result as `seed` to chain.
uint64_t fray_hash_bytes(uint64_t seed, const void *bytes, size_t size);

// SplitMix64's finaliser: spreads every input bit over the result.
static inline uint64_t fray_hash_mix(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31);
}
