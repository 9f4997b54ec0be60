#include "text/tags.h"

#include <algorithm>

namespace featherparse {
namespace {

std::vector<uint64_t> featureHashes(std::string_view feats) {
  std::vector<uint64_t> hashes;
  for (const std::string_view feature : split(feats, '|')) {
    if (feature != "_") hashes.push_back(hashOf(feature));
  }
  std::sort(hashes.begin(), hashes.end());
  return hashes;
}

}  // namespace

Tags::Tags(Names names) : vocabulary_(std::move(names), kFirstNamedSymbol) {
  for (const std::string& name : vocabulary_.names()) features_.push_back(featureHashes(split(name, '\t').back()));
}

std::string Tags::nameOf(std::string_view upos, std::string_view feats) {
  return std::string(upos).append(1, '\t').append(feats);
}

int32_t Tags::symbol(std::string_view upos, std::string_view feats) const {
  if (const int32_t known = vocabulary_.find(nameOf(upos, feats)); known != Vocabulary::kMissing) return known;
  const std::string prefix = nameOf(upos, "");
  const std::vector<uint64_t> wanted = featureHashes(feats);
  int32_t best = kUnknownSymbol;
  int bestScore = 0;
  for (size_t i = 0; i < features_.size(); i++) {
    if (!vocabulary_.names()[i].starts_with(prefix)) continue;
    int score = 0;
    for (const uint64_t feature : features_[i])
      score += std::binary_search(wanted.begin(), wanted.end(), feature) ? 2 : -1;
    if (best == kUnknownSymbol || score > bestScore) {
      best = kFirstNamedSymbol + static_cast<int32_t>(i);
      bestScore = score;
    }
  }
  return best;
}

std::vector<std::vector<int32_t>> sharedFeatures(const Vocabulary& tags) {
  std::vector<Names> parts(tags.end() - tags.names().size());
  for (const std::string& name : tags.names()) {
    Names& list = parts.emplace_back();
    const auto columns = split(name, '\t');
    for (size_t column = 0; column < columns.size(); column++) {
      for (const std::string_view part : split(columns[column], '|')) {
        if (part != "_") list.push_back(std::to_string(column).append(part));
      }
    }
  }
  return sharedParts(parts, 2);
}

}  // namespace featherparse
