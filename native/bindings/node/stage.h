// Conversions that every kind of model shares.
#pragma once

#include "bindings/node/batch_values.h"
#include "bindings/node/values.h"
#include "nn/lookup/inference.h"
#include "stages/transition/model.h"
#include "stages/weights.h"

namespace featherparse::binding {

/// Which of `names` a string is.
size_t choiceOf(const Napi::Value& value, std::initializer_list<std::string_view> names);

Inference inferenceOf(const Napi::Value& value);
Layout layoutOf(const Napi::Value& settings);
transition::Settings transitionSettingsOf(const Napi::Value& settings);

Weights weightsOf(const Napi::Value& value);
/// About how much memory a stage needs for them, without tables.
size_t bytesOf(const Weights& weights);
Napi::Object toObject(Napi::Env env, const Weights& weights);

}  // namespace featherparse::binding
