// What training and segmenting must agree on. The network looks at the atoms around the end of each atom: offset 0 is
// the atom that ends there.
#pragma once

#include "nn/lookup/layout.h"
#include "text/characters/atoms.h"
#include "text/forms.h"
#include "text/window.h"

namespace featherparse::segmenter {

/// An atom's shape includes whether a space follows. Its pair is itself with the next atom, if training saw the two
/// inside one token: that is the word list for scripts without spaces.
enum Attribute : size_t { kForm, kShape, kPair, kAttributeCount };
inline constexpr std::array<std::string_view, kAttributeCount> kAttributeNames = {"form", "shape", "pair"};

using Features = Window<kAttributeCount>;
using Record = Features::Record;

enum Head : size_t { kBoundaryHead, kSplitHead };
/// The classes of the first head. Those of the second say whether a token that ends there is split into words.
enum Boundary : uint8_t { kInsideToken, kTokenEnd, kSentenceEnd, kBoundaryCount };

/// The keys of an atom, before they are looked up. Every address has the same.
struct AtomKeys {
  AtomKeys(std::string_view atom, bool isAddress);
  std::string shapeName(bool spaced) const { return spaced ? shape + ' ' : shape; }

  std::string form;
  std::string shape;
};
std::string pairName(const AtomKeys& first, bool spaced, const AtomKeys& second);

/// What an atom's own text decides.
struct AtomSymbols {
  int32_t form;
  /// Without and with a space after it.
  std::array<int32_t, 2> shapes;
  uint64_t formHash;
};

class Model {
 public:
  /// `names` has a list for each attribute.
  Model(Layout layout, const NameLists& names);

  const Layout& settings() const { return layout_; }
  const Features& features() const { return features_; }
  const Forms& forms() const { return forms_; }
  NetworkShape shape() const;
  int32_t standIn(const std::string& table, const Model& larger, int32_t symbol) const;

  /// Whether training saw tokens with spaces inside.
  bool hasSpacedTokens() const { return hasSpacedTokens_; }

  AtomSymbols symbolsOf(const AtomKeys& keys) const;
  /// `next` is null at the end of a paragraph.
  Record recordOf(const AtomSymbols& atom, bool spaced, const AtomSymbols* next) const {
    const bool mayPair = next && (!spaced || hasSpacedTokens_);
    const int32_t pair =
        mayPair ? pairs_.findHash(pairHash(atom.formHash, spaced, next->formHash), kUnknownSymbol) : kUnknownSymbol;
    return {atom.form, atom.shapes[spaced], pair};
  }

 private:
  static uint64_t pairHash(uint64_t first, bool spaced, uint64_t second) { return mixHash(3 * first + spaced, second); }

  Layout layout_;
  Features features_;
  Forms forms_;
  Vocabulary shapes_;
  Vocabulary pairs_;
  bool hasSpacedTokens_ = false;
};

}  // namespace featherparse::segmenter
