#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace featherparse {

/// Turns a word into its lemma by replacing its start and its end. As text, the four parts with tabs between them.
struct EditScript {
  std::string_view oldStart;
  std::string_view newStart;
  std::string_view oldEnd;
  std::string_view newEnd;

  /// The edits around the longest piece that the two share, if they share any. The parts point into the arguments.
  static std::optional<EditScript> between(std::string_view word, std::string_view lemma);

  /// Nothing if the word lacks those ends, or has nothing between them.
  std::optional<std::string> apply(std::string_view word) const;
  std::string text() const;
};

}  // namespace featherparse
