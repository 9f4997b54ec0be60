// What training and segmenting must agree on. The network looks at the atoms around the end of each atom: offset 0 is
// the atom that ends there.
#pragma once

#include "nn/lookup/layout.h"
#include "stages/segmenter/surroundings.h"
#include "stages/segmenter/unspaced_words.h"
#include "stages/segmenter/word_classes.h"
#include "text/forms.h"
#include "text/window.h"

namespace featherparse::segmenter {

/// An atom's shape includes whether a space follows. Its pair is itself with the next atom, if training saw the two
/// inside one token: that is the word list for scripts without spaces. Its word is its class among the
/// WordClasses, and the rest are its Surroundings and its Listing.
enum Attribute : size_t { kForm, kShape, kPair, kWord, kGap, kBehind, kAhead, kPlace, kTag, kMatches, kAttributeCount };
inline constexpr std::array<std::string_view, kAttributeCount> kAttributeNames = {
    "form", "shape", "pair", "word", "gap", "behind", "ahead", "place", "tag", "matches"};

using Features = Window<kAttributeCount>;
using Record = Features::Record;

enum Head : size_t { kBoundaryHead, kSplitHead };
/// The classes of the first head. Those of the second say whether a token that ends there is split into words.
enum Boundary : uint8_t { kInsideToken, kTokenEnd, kSentenceEnd, kBoundaryCount };

/// The keys of an atom, before they are looked up. Every address has the same, and so has every name.
struct AtomKeys {
  AtomKeys(std::string_view text, const Atom& atom);
  std::string shapeName(bool spaced) const { return spaced ? shape + ' ' : shape; }

  std::string form;
  std::string shape;
  std::string written;
};
std::string pairName(const AtomKeys& first, bool spaced, const AtomKeys& second);

/// What an atom's own text decides.
struct AtomSymbols {
  int32_t form;
  /// Without and with a space after it.
  std::array<int32_t, 2> shapes;
  /// Without and with a full stop after it.
  std::array<int32_t, 2> words;
  /// See Letter. 0 in a model without unspaced words.
  uint32_t letter;
  uint64_t formHash;
};

/// Only a network that reads the surroundings has been trained on text in which names are single atoms.
inline bool readsSurroundings(const Layout& layout) { return layout.reads("gap"); }

class Model {
 public:
  /// `names` has the lists "form", "shape" and "pair", and if it reads the surroundings "word" and "skip", and if it
  /// reads listings "unspaced".
  Model(Layout layout, const NameLists& names);

  const Layout& settings() const { return layout_; }
  const Features& features() const { return features_; }
  const Forms& forms() const { return forms_; }
  const WordClasses& words() const { return words_; }
  const UnspacedWords& unspaced() const { return unspaced_; }
  NetworkShape shape() const;
  int32_t standIn(const std::string& table, const Model& larger, int32_t symbol) const;

  /// Whether training saw tokens with spaces inside.
  bool hasSpacedTokens() const { return hasSpacedTokens_; }
  /// Whether training found that the network need not be asked where the surroundings are plain.
  bool skipsPlain() const { return skipsPlain_; }

  AtomSymbols symbolsOf(const AtomKeys& keys) const;
  /// `next` is null at the end of a paragraph.
  Record recordOf(const AtomSymbols& atom, bool spaced, const AtomSymbols* next, Surroundings around) const {
    const bool mayPair = next && (!spaced || hasSpacedTokens_);
    const int32_t pair =
        mayPair ? pairs_.findHash(pairHash(atom.formHash, spaced, next->formHash), kUnknownSymbol) : kUnknownSymbol;
    const bool isDotted = next && !spaced && next->formHash == stopHash_;
    return {atom.form, atom.shapes[spaced], pair, atom.words[isDotted], around.gap, around.behind, around.ahead};
  }
  static void addListing(Record& record, Listing listing) {
    record[kPlace] = listing.place;
    record[kTag] = listing.tag;
    record[kMatches] = listing.matches;
  }

 private:
  static uint64_t pairHash(uint64_t first, bool spaced, uint64_t second) { return mixHash(3 * first + spaced, second); }

  Layout layout_;
  Features features_;
  Forms forms_;
  Vocabulary shapes_;
  Vocabulary pairs_;
  WordClasses words_;
  UnspacedWords unspaced_;
  bool skipsPlain_;
  bool hasSpacedTokens_ = false;
  uint64_t stopHash_ = hashOf(".");
};

}  // namespace featherparse::segmenter
