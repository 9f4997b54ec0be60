// Each function adds one part of the addon; src/core/native.ts has their types.
#pragma once

#include <napi.h>

namespace featherparse::binding {

void exportBytes(Napi::Env env, Napi::Object exports);
void exportSystem(Napi::Env env, Napi::Object exports);
void exportPipeline(Napi::Env env, Napi::Object exports);
void exportTrainer(Napi::Env env, Napi::Object exports);

}  // namespace featherparse::binding
