#pragma once

#include <numeric>
#include <string>

#include "batch/batch.h"
#include "nn/core/random.h"
#include "syntax/tree.h"

namespace featherparse::test {

/// Any tree of this many words, most often with crossing arcs.
inline Heads randomTree(size_t words, Random& random) {
  std::vector<int32_t> order(words);
  std::iota(order.begin(), order.end(), 1);
  random.shuffle(order);
  Heads heads(words + 1, -1);
  heads[order[0]] = 0;
  for (size_t i = 1; i < words; i++) heads[order[i]] = order[random.below(i)];
  return heads;
}

/// Owns the arrays of a Batch.
class BatchBuilder {
 public:
  void addWord(const std::string& form, const std::string& upos, int32_t head, const std::string& label,
               const std::string& lemma = "_", const std::string& feats = "_") {
    words_.push_back(static_cast<int32_t>(bounds_.size()) - 1);
    for (const std::string& column :
         std::vector<std::string>{"0", form, lemma, upos, "_", feats, "_", label, "_", "_"}) {
      bytes_.insert(bytes_.end(), column.begin(), column.end());
      bounds_.push_back(static_cast<int32_t>(bytes_.size()));
      bytes_.push_back('\t');
    }
    heads.push_back(head);
  }
  void endSentence() { starts_.push_back(static_cast<int32_t>(words_.size())); }
  Batch view() const { return {bytes_, bounds_, words_, starts_}; }

  std::vector<int32_t> heads;

 private:
  std::vector<uint8_t> bytes_;
  std::vector<int32_t> bounds_{-1};
  std::vector<int32_t> words_;
  std::vector<int32_t> starts_{0};
};

}  // namespace featherparse::test
