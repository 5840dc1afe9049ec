// What a map looks like, as one run of bytes that a world can save, and that is drawn from as it stands.
//
//   fray_picture_write(&bytes, &map, owners);
//   fray_picture_draw(fray_buffer_span(&bytes), &painter);   // each frame; the cost follows what is in view
//
// The bytes may come from a damaged save, so drawing trusts nothing in them.
#pragma once

#include "map/map.h"

// As an object's owner: the picture leaves it out.
#define FRAY_PICTURE_OMIT UINT64_MAX

// Whether any tile or image layer shows, and so stands for the look of the walls and terrain.
bool fray_map_has_picture(const fray_map *map);
// `owners` has a number for each object, which its piece carries.
void fray_picture_write(fray_buffer *picture, const fray_map *map, const uint64_t *owners);

typedef struct {
  uint32_t handle; // the painter's own
  int width, height;
} fray_picture_image;

typedef struct {
  uint32_t image;
  uint32_t x, y, width, height; // within the image; a width of 0 means all of it
  fray_map_cell flips;
  fray_box area;
  double radians; // clockwise about the middle of the area
  uint32_t tint;  // 0xRRGGBBAA
  bool above, y_sorted;
  uint64_t owner;
} fray_picture_piece;

typedef struct {
  void *context;
  // Sets the handle, and the size if the file can be read.
  void (*open)(void *context, const char *path, uint32_t colour_key, fray_picture_image *image);
  void (*paint)(void *context, const fray_picture_piece *piece); // from back to front
  fray_box view;
  double seconds; // for animations
} fray_painter;

void fray_picture_draw(fray_span picture, const fray_painter *painter);
// 0xAARRGGBB, or 0 if the map has none.
uint32_t fray_picture_background(fray_span picture);
