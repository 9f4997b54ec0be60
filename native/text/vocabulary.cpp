#include "text/vocabulary.h"

#include <algorithm>
#include <stdexcept>

namespace featherparse {

const Names& namesIn(const NameLists& lists, const std::string& list) {
  const auto found = lists.find(list);
  if (found == lists.end()) throw std::invalid_argument("the vocabulary " + list + " is missing");
  return found->second;
}

Vocabulary::Vocabulary(Names names, int32_t firstId, uint64_t (*hashName)(std::string_view))
    : names_(std::move(names)), firstId_(firstId), slots_(std::bit_ceil(2 * names_.size() + 1)) {
  for (size_t i = 0; i < names_.size(); i++) {
    const uint64_t hash = hashName ? hashName(names_[i]) : hashOf(names_[i]);
    Slot& slot = slots_[slotFor(hash)];
    if (slot.id == kMissing) slot = {hash, firstId + static_cast<int32_t>(i)};
  }
}

Names commonest(const Counts& counts, size_t least) {
  std::vector<const Counts::value_type*> kept;
  for (const auto& entry : counts) {
    if (entry.second >= least) kept.push_back(&entry);
  }
  std::sort(kept.begin(), kept.end(), [](const auto* a, const auto* b) {
    return a->second != b->second ? a->second > b->second : a->first < b->first;
  });
  Names names;
  for (const auto* entry : kept) names.push_back(entry->first);
  return names;
}

NameLists extended(NameLists known, const NameLists& wanted) {
  for (const auto& [list, names] : wanted) {
    const Vocabulary present(known[list]);
    for (const std::string& name : names) {
      if (present.find(name) == Vocabulary::kMissing) known[list].push_back(name);
    }
  }
  return known;
}

std::vector<std::vector<int32_t>> sharedParts(const std::vector<Names>& parts, size_t least) {
  Counts counts;
  for (const Names& names : parts) {
    for (const std::string& name : names) counts[name]++;
  }
  const Vocabulary shared(commonest(counts, least));
  std::vector<std::vector<int32_t>> ids(parts.size());
  for (size_t symbol = 0; symbol < parts.size(); symbol++) {
    for (const std::string& name : parts[symbol]) {
      if (const int32_t id = shared.find(name); id != Vocabulary::kMissing) ids[symbol].push_back(id);
    }
  }
  return ids;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1)) {
    pieces.push_back(text.substr(0, end));
  }
  pieces.push_back(text);
  return pieces;
}

}  // namespace featherparse
