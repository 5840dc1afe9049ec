#include "api/module.h"

// The module is the api library and nothing more. This reference makes the linker bring it in.
const lua_CFunction fray_module_entry = luaopen_fray;
