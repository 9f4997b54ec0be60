#pragma once

#include "batch/batch.h"
#include "bindings/node/values.h"

namespace featherparse::binding {

/// The arrays of a batch. Fetch these, and every other value, before taking the view.
class BatchValues {
 public:
  explicit BatchValues(const Napi::Value& batch)
      : bytes_(Fields(batch)["bytes"]),
        bounds_(Fields(batch)["bounds"]),
        words_(Fields(batch)["words"]),
        sentenceStarts_(Fields(batch)["sentenceStarts"]) {}

  Batch view() const {
    return {viewOf<uint8_t>(bytes_), viewOf<int32_t>(bounds_), viewOf<int32_t>(words_),
            viewOf<int32_t>(sentenceStarts_)};
  }

 private:
  Napi::Value bytes_, bounds_, words_, sentenceStarts_;
};

}  // namespace featherparse::binding
