// Prepares the text of a JSON file for jansson, which keeps no line numbers and spends 40 bytes on each number.
#pragma once

#include "base/buffer.h"

// The member that each object gains, holding the line on which it starts.
#define FRAY_JSON_LINE_KEY "fray:line"

// Appends `source` with those members added, and with each list of numbers called "data" made into a string of CSV.
// Every line keeps its number. Returns about how many values are left for jansson to allocate.
size_t fray_json_prepare(fray_buffer *prepared, fray_span source);
