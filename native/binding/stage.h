// Conversions that every kind of model shares.
#pragma once

#include "binding/values.h"
#include "nn/inference.h"
#include "nn/network_trainer.h"
#include "text/batch.h"
#include "text/vocabulary.h"

namespace featherparse::binding {

/// The arrays of a batch. Fetch these, and every other value, before taking the view.
class BatchValues {
 public:
  explicit BatchValues(const Napi::Value& batch);
  Batch view() const;

 private:
  Napi::Value bytes_, bounds_, words_, sentenceStarts_;
};

/// Which of `names` a string is.
size_t choiceOf(const Napi::Value& value, std::initializer_list<std::string_view> names);

Inference inferenceOf(const Napi::Value& value);
Learning learningOf(const Napi::Object& recipe);

/// Each reads a part of a `Weights` object.
NameLists vocabulariesOf(const Napi::Object& weights);
Tensors tensorsOf(const Napi::Object& weights);
Napi::Object toWeights(Napi::Env env, const NameLists& vocabularies, const Tensors& tensors);

}  // namespace featherparse::binding
