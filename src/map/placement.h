// Where objects and tiles lie. Walls and drawing both go through these, so that they always agree.
#pragma once

#include "map/map.h"

// The x axis after a clockwise turn. Quarter turns are exact, so that they keep boxes square.
fray_vector fray_map_turn(double degrees);

static inline fray_vector fray_map_turned(fray_vector point, fray_vector turn) {
  return (fray_vector){point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
}

// Turns a point that is relative to the object's position into one of the map.
fray_vector fray_map_object_point(const fray_map_object *object, fray_vector point);
// The middle of its box, or of the box round its points.
fray_vector fray_map_object_centre(const fray_map_object *object);

// The box that a tile is asked to fill in a cell: its own size from the cell's bottom left, unless it fills cells.
fray_box fray_map_frame_in_cell(const fray_map_look *look, fray_box cell);
// The box that it then covers, after its offset, its aspect and a diagonal flip. The look must have a size.
fray_box fray_map_tile_area(const fray_map_look *look, fray_map_cell flips, fray_box frame);

static inline fray_box fray_map_cells_box(fray_vector offset, fray_vector cell, double column, double row,
                                          double count) {
  return (fray_box){offset.x + column * cell.x, offset.y + row * cell.y, offset.x + (column + count) * cell.x,
                    offset.y + (row + 1) * cell.y};
}
