#pragma once

#include <cstddef>
#include <string_view>

namespace featherparse {

struct AddressSearch {
  /// The end of the address, or 0 if none starts there.
  size_t end;
  /// No other address starts before this, so a caller that skips to it stays linear.
  size_t searched;
};

/// Looks for a URL, a bare domain name or an e-mail address at `start`, without the punctuation that follows it.
AddressSearch findAddress(std::string_view text, size_t start);

/// The end of a name that is not all letters, or 0 if none starts there: a code (H5N1, v2.1), a dotted name (Node.js),
/// a file's path, a handle or a hashtag. `isFree` says that a word may start there.
size_t findName(std::string_view text, size_t start, bool isFree);

}  // namespace featherparse
