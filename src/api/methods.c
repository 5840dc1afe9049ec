// The way from Lua into every bound method.
#include "api/host.h"

void fray_check_access(fray_script *script, fray_access access) {
  if (!script->engine) fray_raise(script, "this world has been collected");
  if (script->permission == FRAY_MAY_NOT_CALL) fray_raise(script, "a reducer may not call the world");
  if (access == FRAY_READS) return;
  if (script->permission == FRAY_MAY_READ) fray_raise(script, "this callback may only read the world");
  // A finalizer can run in the middle of any other call.
  if (lua_gc(script->L, LUA_GCISRUNNING) < 0) fray_raise(script, "a finalizer may only read the world");
  if (script->loading && (access == FRAY_CHANGES || access == FRAY_DRIVES)) {
    fray_raise(script, "a script file only defines things; do this in a handler of the event \"game_started\"");
  }
  if (script->callback_depth > 0 && (access == FRAY_DEFINES || access == FRAY_DRIVES)) {
    fray_raise(script, "not allowed in a callback, which may not define, subscribe, load, step, restore or reload");
  }
}

void fray_settle(fray_script *script) {
  if (script->callback_depth > 0) return;
  // A tick has settled itself, and what it left for the next turn must wait for the next tick, or it would not replay.
  if (script->world->events.queue.count > 0 || script->world->has_despawned || script->engine->restart_wanted) {
    fray_engine_settle(script->engine);
  }
  script->call_number++;
  if (!script->world->faulted) return;
  script->world->faulted = false;
  fray_raise_failure(script, &script->world->fault);
}

static int call_method(lua_State *L) {
  fray_script *script = lua_touserdata(L, lua_upvalueindex(1));
  const fray_method *method = lua_touserdata(L, lua_upvalueindex(2));
  script->L = L;
  script->method = method->name;
  if (!lua_istable(L, 1)) fray_raise(script, "call it with a colon: world:%s(...)", method->name);
  fray_check_access(script, method->access);
  if (lua_gettop(L) < FRAY_ARGUMENT_SLOTS) lua_settop(L, FRAY_ARGUMENT_SLOTS);
  int results = method->call(L, script);
  if (method->access == FRAY_CHANGES || method->access == FRAY_DRIVES) fray_settle(script);
  return results;
}

void fray_bind_methods(lua_State *L, int script_index, const fray_method *methods) {
  for (const fray_method *method = methods; method && method->name; method++) {
    lua_pushvalue(L, script_index);
    lua_pushlightuserdata(L, (void *)method);
    lua_pushcclosure(L, call_method, 2);
    lua_setfield(L, -2, method->name);
  }
}

fray_script *fray_host_script_of(lua_State *L, int index) {
  lua_getfield(L, index, "step");
  lua_getupvalue(L, -1, 1);
  fray_script *script = luaL_checkudata(L, -1, "fray.script");
  lua_pop(L, 2);
  return script;
}
