#include "map/description.h"
#include "map/picture.h"
#include "runtime/engine.h"
#include "runtime/maps/plan.h"

typedef struct {
  fray_map_plan plan;
  fray_slot map;
  fray_entity *made; // for each object
} map_loader;

static fray_entity *made_from(const map_loader *loader, const fray_map_object *object) {
  return &loader->made[object - loader->plan.map->objects.items];
}

static fray_slot spawn(fray_map_plan *plan, const fray_planned_entity *planned, fray_error *error) {
  fray_sim *sim = &plan->engine->sim;
  fray_blueprint *blueprint = &plan->overrides.blueprint;
  if (!fray_map_plan_describe(plan, planned, error)) return FRAY_NO_SLOT;
  if (planned->role == FRAY_PLAN_PREFAB) return fray_spawn(sim->world, blueprint, error);
  if (planned->role == FRAY_PLAN_WALL) return fray_spawn_wall(sim, blueprint, planned->shapes, error);
  return fray_spawn_zone(sim, blueprint, planned->shapes, fray_name_value(sim->world, planned->terrain), error);
}

static bool make(map_loader *loader, const fray_planned_entity *planned, fray_error *error) {
  fray_engine *engine = loader->plan.engine;
  fray_slot slot = spawn(&loader->plan, planned, error);
  if (!slot) return false;
  if (!fray_maps_adopt(&engine->maps, loader->map, slot)) {
    fray_despawn(engine->world, slot);
    return fray_out_of_memory(error);
  }
  if (planned->object) *made_from(loader, planned->object) = engine->world->ids[slot];
  return true;
}

static bool link_objects(map_loader *loader, const fray_planned_entity *planned, fray_error *error) {
  if (!planned->object) return true;
  if (!fray_map_plan_describe(&loader->plan, planned, error)) return false;
  fray_slot slot = fray_slot_of(*made_from(loader, planned->object));
  FRAY_EACH_ITEM (const fray_object_link, link, &loader->plan.overrides.links) {
    const fray_map_object *target = fray_map_plan_find(&loader->plan, link->object_id);
    if (!target || !fray_field_present(link->field, slot)) continue;
    fray_field_write(loader->plan.engine->world, link->field, slot, (fray_cell){.integer = *made_from(loader, target)});
  }
  return true;
}

static bool keep_data(map_loader *loader, fray_loaded_map *record, fray_error *error) {
  fray_world *world = loader->plan.engine->world;
  const fray_map *map = loader->plan.map;
  fray_buffer data = {world->allocator};
  fray_map_describe(&data, map, record->entity, loader->made);
  bool kept = !data.failed && fray_blob_set(world, &record->description, fray_buffer_span(&data));

  // A prefab has its own sprite, and moves. Any other tile object shows for as long as its entity lives.
  FRAY_EACH_ITEM (const fray_planned_entity, planned, &loader->plan.entities) {
    if (planned->role == FRAY_PLAN_PREFAB) *made_from(loader, planned->object) = FRAY_PICTURE_OMIT;
  }
  fray_buffer_clear(&data);
  if (map->images.count > 0 || map->background) fray_picture_write(&data, map, loader->made);
  kept = kept && !data.failed && fray_blob_set(world, &record->picture, fray_buffer_span(&data));
  fray_buffer_free(&data);
  record->file = fray_intern(world, fray_span_of(map->traits.file));
  return (kept && record->file) || fray_out_of_memory(error);
}

static bool make_all(map_loader *loader, fray_loaded_map *record, fray_error *error) {
  FRAY_EACH_ITEM (const fray_planned_entity, planned, &loader->plan.entities) {
    if (!make(loader, planned, error)) return false;
  }
  FRAY_EACH_ITEM (const fray_planned_entity, planned, &loader->plan.entities) {
    if (!link_objects(loader, planned, error)) return false;
  }
  return keep_data(loader, record, error);
}

// Only a lack of memory can stop this, and then what it had made is despawned.
static fray_loaded_map *carry_out(map_loader *loader, fray_error *error) {
  fray_maps *maps = &loader->plan.engine->maps;
  loader->map = fray_spawn(maps->world, fray_blueprint_scratch(maps->world), error);
  if (!loader->map) return NULL;
  // A list of parts is what marks an entity as a map, so it starts with the map itself.
  fray_loaded_map *record =
      fray_maps_adopt(maps, loader->map, loader->map) ? fray_records_add(&maps->loaded, FRAY_GAME) : NULL;
  if (record) record->entity = maps->world->ids[loader->map];
  if (record ? make_all(loader, record, error) : fray_out_of_memory(error)) return record;
  fray_despawn(maps->world, loader->map);
  return NULL;
}

const fray_loaded_map *fray_maps_load(fray_engine *engine, const fray_map *map, fray_map_options options,
                                      fray_error *error) {
  if (engine->maps.loaded.count >= FRAY_MAX_LOADED_MAPS) {
    return fray_fail(error, "more than the limit of %d maps at once; unload one first", FRAY_MAX_LOADED_MAPS), NULL;
  }
  map_loader loader = {{engine, map}, .made = fray_allocate(map->allocator, map->objects.count, sizeof *loader.made)};
  bool planned = fray_map_plan_make(&loader.plan, options, error) && (loader.made || fray_out_of_memory(error));
  fray_loaded_map *record = planned ? carry_out(&loader, error) : NULL;
  if (record) record->folder = options.folder;
  fray_map_plan_free(&loader.plan);
  fray_free(map->allocator, loader.made);
  return record;
}
