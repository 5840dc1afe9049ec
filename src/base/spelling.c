#include "base/spelling.h"

enum { LONGEST = 96 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
static int folded(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

// Insertions, deletions, substitutions and swaps of neighbours, ignoring case.
static size_t edit_distance(fray_span a, fray_span b) {
  size_t rows[3][LONGEST + 1] = {{0}};
  for (size_t j = 0; j <= b.size; j++) rows[0][j] = j;
  for (size_t i = 1; i <= a.size; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i + 2) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size; j++) {
      size_t substitution = above[j - 1] + (folded(a.bytes[i - 1]) != folded(b.bytes[j - 1]));
      row[j] = smaller(substitution, smaller(above[j], row[j - 1]) + 1);
      bool swapped = i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] && a.bytes[i - 2] == b.bytes[j - 1];
      if (swapped) row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
    }
  }
  return rows[a.size % 3][b.size];
}

static bool one_starts_the_other(fray_span a, fray_span b) {
  size_t shared = smaller(a.size, b.size);
  return shared >= 3 && memcmp(a.bytes, b.bytes, shared) == 0;
}

fray_spelling fray_spelling_of(fray_span wrong) { return (fray_spelling){wrong, NULL, SIZE_MAX}; }

void fray_spelling_consider(fray_spelling *spelling, const char *valid) {
  fray_span candidate = fray_span_of(valid);
  if (spelling->wrong.size > LONGEST || candidate.size > LONGEST) return;
  size_t distance = edit_distance(spelling->wrong, candidate);
  bool near = distance <= 1 + spelling->wrong.size / 3 || one_starts_the_other(spelling->wrong, candidate);
  // Ties go by byte order, so the answer does not depend on the order of the candidates.
  bool tie_won = spelling->nearest && distance == spelling->distance && strcmp(valid, spelling->nearest) < 0;
  if (!near || (distance >= spelling->distance && !tie_won)) return;
  spelling->nearest = valid;
  spelling->distance = distance;
}

void fray_spelling_suggest(const fray_spelling *spelling, fray_error *error) {
  if (spelling->nearest) fray_error_append(error, " (did you mean \"%s\"?)", spelling->nearest);
}
