#pragma once

#include "batch/batch.h"
#include "text/characters/spelling.h"
#include "text/forms.h"

namespace featherparse {

/// A form as a vocabulary of this spelling lists it.
inline std::string formKey(std::string_view form, Spelling spelling) {
  return spelling == Spelling::kFolded ? folded(form) : std::string(form);
}

/// By key. A form that the batch's `sources` have only once counts once, so that no vocabulary gives it away.
inline Counts countForms(const Batch& batch, Spelling spelling, const Batch* sources = nullptr) {
  Counts counts;
  for (size_t word = 0; word < batch.wordCount(); word++)
    counts[formKey(batch.column(word, Column::kForm), spelling)]++;
  if (!sources) return counts;
  Counts real = countForms(*sources, spelling);
  for (auto& [key, count] : counts) count = real[key] > 1 ? count : 1;
  return counts;
}

}  // namespace featherparse
