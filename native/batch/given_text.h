#pragma once

#include "batch/batch.h"

namespace featherparse {

/// For given CoNLL-U: makes each sentence a document, and fills `offsets`. A sentence's text runs from its first token
/// to its last. It is that of the first `# text` if this holds the tokens and white space only, and is otherwise built
/// from the forms and their spacing.
void addGivenTexts(Batch& batch);

/// The line that goes on at `at`, from there to its line feed.
inline std::string_view restOfLine(const Batch& batch, size_t at) {
  const std::string_view rest = std::string_view(batch.bytes).substr(at);
  return rest.substr(0, rest.find('\n'));
}

}  // namespace featherparse
