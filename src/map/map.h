// A level as plain data, the same whether it came from TMX, JSON or rows of text. It knows nothing of worlds.
//
//   fray_map map = fray_map_empty(allocator);
//   if (fray_map_read_tiled(&map, "maps/cave.tmx", &files, error)) ...   // or fray_map_read_text
//   fray_map_free(&map);                                                 // after a failure too
//
// Groups, templates, tilesets and encodings are resolved away. Read map/shapes.h and map/picture.h next.
#pragma once

#include "base/array.h"
#include "base/data.h"
#include "base/error.h"
#include "base/vector.h"

enum {
  FRAY_MAP_MAX_BYTES = 256 << 20,   // of a map with its tilesets and templates; also of its objects once expanded
  FRAY_MAP_MAX_ELEMENTS = 2000000,  // in those files, not counting the cells of tile layers
  FRAY_MAP_MAX_DEPTH = 48,          // of elements within elements
  FRAY_MAP_MAX_CELLS = 64 << 20,    // in all layers together, which bounds decompression
  FRAY_MAP_MAX_TILES = 2000000,     // in all tilesets together
  FRAY_MAP_MAX_LAYERS = 4096,       // groups too
  FRAY_MAP_MAX_OBJECTS = 200000,    // collision shapes of tiles too
  FRAY_MAP_MAX_TILE_SIZE = 16384,   // pixels
  FRAY_MAP_MAX_COORDINATE = 1000000 // pixels from the origin
};

// 0 for an empty cell, else 1 + an index into the map's tiles, and flips. The diagonal one applies first.
typedef uint32_t fray_map_cell;

#define FRAY_MAP_FLIP_X 0x80000000U
#define FRAY_MAP_FLIP_Y 0x40000000U
#define FRAY_MAP_FLIP_DIAGONAL 0x20000000U
#define FRAY_MAP_FLIPS (FRAY_MAP_FLIP_X | FRAY_MAP_FLIP_Y | FRAY_MAP_FLIP_DIAGONAL)

typedef enum { FRAY_MAP_UNSET, FRAY_MAP_NO, FRAY_MAP_YES } fray_map_flag;

// What layers, tiles and objects all have. No string is NULL.
typedef struct {
  const char *kind;
  fray_value properties; // a table in byte order of its keys, with the inherited ones merged in
  fray_map_flag solid;
  const char *terrain;
  const char *file; // where it was written
  uint32_t line;
} fray_map_traits;

typedef enum {
  FRAY_MAP_RECTANGLE,
  FRAY_MAP_POINT,
  FRAY_MAP_ELLIPSE,
  FRAY_MAP_CAPSULE,
  FRAY_MAP_POLYGON,
  FRAY_MAP_POLYLINE,
  FRAY_MAP_TEXT,
  FRAY_MAP_TILE
} fray_map_form;

typedef struct {
  fray_map_traits traits;
  uint32_t id, layer;
  const char *name, *text;
  fray_map_form form;
  fray_vector position; // the top-left corner before turning, of tile objects too, with the layer's offset added
  fray_vector size;
  double degrees;            // clockwise about the position
  const fray_vector *points; // relative to the position
  size_t point_count;
  fray_map_cell cell;
  double depth; // the y that orders drawing
  double opacity;
  bool visible;
} fray_map_object;

typedef struct {
  const char *path;
  uint32_t colour_key;    // 0xffRRGGBB, or 0 for none
  uint32_t width, height; // as the map states them, or 0
} fray_map_image;

// How a tile looks. Those of a sheet are found by number, because only the image itself knows its true width.
typedef struct {
  uint32_t image; // 1 + an index into the map's images, or 0
  bool in_sheet;
  uint32_t number, margin, spacing; // in a sheet
  uint32_t x, y;                    // otherwise
  uint32_t width, height;           // 0 for the whole image
  fray_vector offset;
  bool fills_cell, keeps_aspect;
  uint32_t first_frame, frame_count;
} fray_map_look;

typedef struct {
  fray_map_cell cell;
  uint32_t ends; // milliseconds from the start of the animation
} fray_map_frame;

typedef struct {
  fray_map_traits traits;
  fray_map_look look;
  fray_vector anchor; // the point that places it as an object, from (0, 0) at its top left to (1, 1)
  size_t first_collider, collider_count;
} fray_map_tile;

// Neighbouring cells of one row, none of them empty.
typedef struct {
  int32_t row, column;
  uint32_t count, first_cell;
} fray_map_run;

typedef enum { FRAY_MAP_TILE_LAYER, FRAY_MAP_OBJECT_LAYER, FRAY_MAP_IMAGE_LAYER } fray_map_layer_type;

typedef struct {
  fray_map_traits traits;
  fray_map_layer_type type;
  const char *name;
  fray_vector offset, parallax;
  double tint[4]; // red, green, blue and opacity, from 0 to 1
  bool visible;
  bool above, y_sorted; // over the characters, or among them
  size_t first, count;  // of its runs, by row and then column, or of its objects
  bool sorts_by_depth;
  uint32_t image; // as in a look
  bool repeats_x, repeats_y;
} fray_map_layer;

typedef struct {
  const fray_allocator *allocator;
  fray_arena arena;
  fray_map_traits traits;
  fray_box bounds;
  fray_vector cell_size, parallax_origin;
  bool draws_leftward, draws_upward;
  uint32_t background; // 0xAARRGGBB
  FRAY_ARRAY(fray_map_layer) layers;
  FRAY_ARRAY(fray_map_run) runs;
  FRAY_ARRAY(fray_map_cell) cells;
  FRAY_ARRAY(fray_map_object) objects, colliders;
  FRAY_ARRAY(fray_map_tile) tiles; // only those in use
  FRAY_ARRAY(fray_map_frame) frames;
  FRAY_ARRAY(fray_map_image) images;
  FRAY_ARRAY(const char *) files; // that were read
} fray_map;

// Where a map's files come from. Paths in the map and in messages are relative to the same place as these.
typedef struct {
  bool (*read)(const void *context, const char *path, size_t limit, fray_buffer *contents, fray_error *error);
  const void *context;
} fray_map_files;

// The files on disk, with paths taken as written in the file `origin`, which must outlive the result.
fray_map_files fray_map_files_beside(const char *origin);

fray_map fray_map_empty(const fray_allocator *allocator);
void fray_map_free(fray_map *map);

// The format of each file is told from its contents. Images are not opened.
bool fray_map_read_tiled(fray_map *map, const char *path, const fray_map_files *files, fray_error *error);

typedef struct {
  fray_span rows;    // UTF-8 lines. Blank ones at either end, and the indentation that all share, are dropped.
  fray_value legend; // from a character to a table of properties, which may have a `kind`
  double cell_size;
} fray_text_map;

// The legend says what a cell is with `terrain`, `solid` or the kind "wall". Any other kind makes an object there, and
// each rectangle of the kind "zone" is one. Unless it says otherwise, # is a wall and dots and spaces are empty.
bool fray_map_read_text(fray_map *map, const fray_text_map *text, fray_error *error);

static inline const fray_map_tile *fray_map_tile_of(const fray_map *map, fray_map_cell cell) {
  return &map->tiles.items[(cell & ~FRAY_MAP_FLIPS) - 1];
}

// As TMX spells it: "ellipse".
const char *fray_map_form_name(fray_map_form form);
// Puts `FILE:LINE: object 7 "door"` in front of the message, and returns false.
bool fray_map_blame_object(const fray_map_object *object, fray_error *error);
