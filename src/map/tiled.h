// The state and parts of the Tiled reader, for its own files. Failure is sticky, as in map/document.h.
#pragma once

#include "base/names.h"
#include "map/attributes.h"
#include "map/building.h"

typedef struct fray_tileset fray_tileset;

typedef struct {
  uint32_t first_id;
  fray_tileset *tileset;
} fray_tileset_use;

// The tilesets of a map or a template, by rising first id.
typedef struct {
  fray_tileset_use *uses;
  size_t count;
} fray_tilesets;

// Where one of the map's tiles came from.
typedef struct {
  fray_tileset *tileset;
  const fray_element *element; // NULL if the tileset says nothing about it
} fray_tile_origin;

typedef struct {
  fray_documents documents;
  fray_map *map;
  fray_tilesets tilesets;
  FRAY_ARRAY(fray_tile_origin) origins;
  fray_names paths;
  fray_name_map open_tilesets, open_templates; // by path
  size_t layer_count, cell_count, tile_count, expanded_bytes;
} fray_tiled;

// tiled.c. Strings are kept in the map, and are "" after a failure.
const char *fray_tiled_keep(fray_tiled *tiled, fray_span text);
// The path in an attribute, resolved from the element's file.
fray_name fray_tiled_path(fray_tiled *tiled, const fray_element *element, const char *key);
const char *fray_tiled_kept_path(fray_tiled *tiled, fray_name path);
// The root of the file, which must be a `kind`.
const fray_element *fray_tiled_open(fray_tiled *tiled, fray_name path, const char *kind, const fray_element *referrer);
// Counts bytes that inheritance multiplies against the limit.
bool fray_tiled_spend(fray_tiled *tiled, const fray_element *at, size_t bytes);

// properties.c. The element's kind and properties, over those of `inherited`, which may be NULL.
fray_map_traits fray_tiled_traits(fray_tiled *tiled, const fray_element *element, const fray_map_traits *inherited);
fray_map_traits fray_tiled_inherit(fray_tiled *tiled, const fray_element *at, fray_map_traits own,
                                   const fray_map_traits *inherited);

// tilesets.c
fray_tilesets fray_tiled_tilesets(fray_tiled *tiled, const fray_element *owner);
// Turns a tile id with its flags into a cell. 0 if it is in no tileset.
fray_map_cell fray_tiled_cell(fray_tiled *tiled, const fray_tilesets *tilesets, uint32_t id);
// The image of a tileset, tile or layer, as a look refers to it.
uint32_t fray_tiled_image(fray_tiled *tiled, const fray_element *owner);
// Reads the animations and collision shapes of the tiles in use.
void fray_tiled_finish_tiles(fray_tiled *tiled);

// objects.c. Without a layer, the objects are a tile's collision shapes. Returns how many were added.
size_t fray_tiled_objects(fray_tiled *tiled, const fray_element *group, const fray_map_layer *layer);

// cells.c
void fray_tiled_cells(fray_tiled *tiled, const fray_element *element, fray_map_layer *layer);

// Tiled's fourth flag turns hexagonal tiles, and is to be ignored on other maps.
#define FRAY_TILED_ID_BITS 0x0fffffffU
