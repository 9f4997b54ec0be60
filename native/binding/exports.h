// Each function adds one part of the addon; src/native/addon.ts has their types.
#pragma once

#include <napi.h>

namespace featherparse::binding {

void exportBytes(Napi::Env env, Napi::Object exports);

}  // namespace featherparse::binding
