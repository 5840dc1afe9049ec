// Calls from the core into scripts. Each is protected, so no Lua error ever unwinds through the core.
#include "api/checks.h"

enum { FAILURE_VALUE = 1, FAILURE_TEXT, FAILURE_TRACEBACK };

typedef struct {
  fray_script *script;
  lua_Integer index; // in the table of functions
  fray_permission permission;
} kept_function;

typedef struct {
  fray_script *script;
  void (*body)(fray_script *script, void *context);
  void *context;
} protected_call;

// Whether the failure already noted is to stay: it caused the pending fault, or is being raised again further out.
static bool keeps_noted_failure(fray_script *script, int failure, const char *text) {
  lua_State *L = script->L;
  lua_rawgeti(L, failure, FAILURE_TEXT);
  const char *noted = lua_tostring(L, -1);
  return noted && ((script->world && script->world->faulted) || strcmp(noted, text) == 0);
}

// Leaves the error's text on top.
static void note_failure(fray_script *script) {
  lua_State *L = script->L;
  const char *text = luaL_tolstring(L, 1, NULL);
  fray_script_push_kept(script, FRAY_KEPT_FAILURE);
  if (!keeps_noted_failure(script, 3, text)) {
    luaL_traceback(L, L, NULL, 1);
    lua_rawseti(L, 3, FAILURE_TRACEBACK);
    lua_pushvalue(L, 2);
    lua_rawseti(L, 3, FAILURE_TEXT);
    lua_pushvalue(L, 1);
    lua_rawseti(L, 3, FAILURE_VALUE);
  }
  lua_settop(L, 2);
}

int fray_note_failure(lua_State *L) {
  fray_script *script = lua_touserdata(L, lua_upvalueindex(1));
  script->L = L;
  lua_settop(L, 1);
  note_failure(script);
  return 1;
}

// Pushes that part of the noted failure if the message is (or, unless `whole`, holds) its text, and otherwise nil.
static void push_noted(fray_script *script, int part, const char *message, bool whole) {
  lua_State *L = script->L;
  luaL_checkstack(L, 4, NULL);
  fray_script_push_kept(script, FRAY_KEPT_FAILURE);
  const char *text = lua_rawgeti(L, -1, FAILURE_TEXT) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
  bool same = text && strncmp(text, message, sizeof script->error.message - 1) == 0;
  if (same || (text && !whole && strstr(message, text))) {
    lua_rawgeti(L, -2, part);
  } else {
    lua_pushnil(L);
  }
  lua_replace(L, -3);
  lua_pop(L, 1);
}

void fray_push_traceback(fray_script *script, const char *message) {
  push_noted(script, FAILURE_TRACEBACK, message, false);
}

void fray_raise_failure(fray_script *script, const fray_error *error) {
  push_noted(script, FAILURE_VALUE, error->message, true);
  if (!lua_isnil(script->L, -1)) lua_error(script->L);
  fray_raise(script, "%s", error->message);
}

static int run_body(lua_State *L) {
  const protected_call *call = lua_touserdata(L, 1);
  lua_settop(L, 0);
  call->body(call->script, call->context);
  return 0;
}

bool fray_protect(fray_script *script, fray_permission permission, void (*body)(fray_script *script, void *context),
                  void *context, fray_error *error) {
  lua_State *L = script->L;
  if (!lua_checkstack(L, 6)) return fray_out_of_memory(error);
  const char *method = script->method;
  fray_permission outer = script->permission;
  if (permission > outer) script->permission = permission;
  script->callback_depth++;

  int top = lua_gettop(L);
  fray_script_push_kept(script, FRAY_KEPT_HANDLER);
  lua_pushcfunction(L, run_body);
  lua_pushlightuserdata(L, &(protected_call){script, body, context});
  bool succeeded = lua_pcall(L, 1, 0, top + 1) == LUA_OK;
  if (!succeeded) fray_error_set(error, "%s", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error");
  lua_settop(L, top);

  script->callback_depth--;
  script->permission = outer;
  script->method = method;
  script->L = L;
  return succeeded;
}

void fray_push_callback(fray_script *script, fray_callback callback) {
  fray_script_push_kept(script, FRAY_KEPT_FUNCTIONS);
  lua_rawgeti(script->L, -1, ((const kept_function *)callback.context)->index);
  lua_remove(script->L, -2);
}

typedef struct {
  kept_function *function;
  const fray_value *arguments;
  size_t count;
  fray_buffer *result;
} data_call;

// The function is at index 1, its first argument at 2, and what it returned at 3.
static void take_result(fray_script *script, fray_buffer *result) {
  lua_State *L = script->L;
  if (fray_encode(script, lua_isnil(L, 3) ? 2 : 3, "result", result)) return;
  lua_Debug function;
  lua_pushvalue(L, 1);
  lua_getinfo(L, ">S", &function);
  const char *file = function.source[0] == '@' ? function.source + 1 : function.short_src;
  lua_pushfstring(L, "%s:%d: %s", file, function.linedefined, script->error.message);
  lua_error(L);
}

static void call_with_data(fray_script *script, void *context) {
  const data_call *call = context;
  lua_State *L = script->L;
  fray_push_callback(script, (fray_callback){.context = call->function});
  for (size_t i = 0; i < call->count; i++) fray_push_value(L, call->arguments[i]);
  if (!call->result) {
    lua_call(L, (int)call->count, 0);
    return;
  }
  lua_pushvalue(L, 1);
  lua_pushvalue(L, call->count > 0 ? 2 : 1);
  lua_rotate(L, 1, 2);
  lua_call(L, (int)call->count, 1);
  script->L = L;
  take_result(script, call->result);
}

static bool call_function(void *context, const fray_value *arguments, size_t count, fray_buffer *result,
                          fray_error *error) {
  kept_function *function = context;
  data_call call = {function, arguments, count, result};
  return fray_protect(function->script, function->permission, call_with_data, &call, error);
}

fray_callback fray_keep_callback(fray_script *script, int index, fray_permission permission) {
  lua_State *L = script->L;
  index = lua_absindex(L, index);
  luaL_checkstack(L, 4, NULL);
  kept_function *function =
      fray_must_have(script, fray_arena_allocate(&script->world->definitions, 1, sizeof *function));
  fray_script_push_kept(script, FRAY_KEPT_FUNCTIONS);
  *function = (kept_function){script, (lua_Integer)lua_rawlen(L, -1) + 1, permission};
  lua_pushvalue(L, index);
  lua_rawseti(L, -2, function->index);
  lua_pop(L, 1);
  return (fray_callback){call_function, function};
}
