#pragma once

#include "batch/batch.h"
#include "text/characters/spelling.h"
#include "text/forms.h"

namespace featherparse {

/// A form as a vocabulary of this spelling lists it.
inline std::string formKey(std::string_view form, Spelling spelling) {
  return spelling == Spelling::kFolded ? folded(form) : std::string(form);
}

/// By key.
inline Counts countForms(const Batch& batch, Spelling spelling) {
  Counts counts;
  for (size_t word = 0; word < batch.wordCount(); word++)
    counts[formKey(batch.column(word, Column::kForm), spelling)]++;
  return counts;
}

}  // namespace featherparse
