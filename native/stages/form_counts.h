#pragma once

#include "batch/batch.h"
#include "text/characters/spelling.h"
#include "text/forms.h"

namespace featherparse {

/// The lists that decide the spelling of a new model. A fifth of Turkish words have a dotless ı.
inline NameLists spellingListsFor(const Batch& batch) {
  size_t dotless = 0;
  for (size_t word = 0; word < batch.wordCount(); word++)
    dotless += batch.column(word, Column::kForm).find("ı") != std::string_view::npos;
  return 20 * dotless > batch.wordCount() ? NameLists{{kTurkicList, kTurkicLetters}} : NameLists();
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
