#pragma once

#include <span>

#include "nn/core/matrix.h"
#include "nn/core/network.h"
#include "nn/sequence/sequences.h"
#include "text/symbols.h"

namespace featherparse::bilstm {

/// Sentences as the network reads them: a row for the root, then one for each word.
struct Input {
  /// A word's vector is the sum of two rows of the table, of which only the first learns.
  struct Word {
    int32_t form;
    int32_t frozenForm;
    /// Words that are spelt alike share one.
    size_t spelling;
  };

  Sequences sentences;
  std::vector<Word> words;
  Sequences spellings;
  std::vector<int32_t> characters;

  Input() { clear(); }

  void clear() {
    sentences.clear();
    words.clear();
    spellings.clear();
    characters.clear();
    addSpelling({&kRootSymbol, 1});
  }
  /// Add its words next.
  void beginSentence(size_t length) {
    sentences.add(length + 1);
    words.push_back({kRootSymbol, kAbsentSymbol, 0});
  }
  size_t addSpelling(std::span<const int32_t> symbols) {
    characters.insert(characters.end(), symbols.begin(), symbols.end());
    spellings.add(symbols.size());
    return spellings.count() - 1;
  }
};

/// For each row of an Input, what the network should say. The roots' rows have Classifier::kNoClass.
struct Gold {
  std::vector<int32_t> heads, labels, brackets, tags;
  /// Of each word's loss.
  float weight = 1;
};

/// For each row of an Input, what the network says. Tags count from zero.
struct Prediction {
  bool wantsConfidences = false;
  bool wantsTags = false;
  std::vector<int32_t> heads, labels, tags;
  std::vector<float> confidences;
  /// For each label, given the predicted head. They lie in the tape.
  const Matrix* labelScores = nullptr;
};

}  // namespace featherparse::bilstm
