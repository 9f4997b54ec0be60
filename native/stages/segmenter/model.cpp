#include "stages/segmenter/model.h"

#include "text/characters/unicode.h"

namespace featherparse::segmenter {

AtomKeys::AtomKeys(std::string_view text, const Atom& atom) : written(atom.in(text)) {
  form = atom.isAddress ? "an address" : atom.isName ? "a name" : folded(written);
  shape = atom.isAddress ? form : atom.isName ? shapeOf(firstPoints(written, 1)) + form : shapeOf(written);
}

std::string pairName(const AtomKeys& first, bool spaced, const AtomKeys& second) {
  return first.form + (spaced ? "\t \t" : "\t\t") + second.form;
}

Model::Model(Layout layout, const NameLists& names)
    : layout_(std::move(layout)),
      features_(layout_.features, kAttributeNames),
      forms_(Spelling::kFolded, namesIn(names, "form")),
      shapes_(namesIn(names, "shape"), kFirstNamedSymbol),
      pairs_(namesIn(names, "pair"), kFirstNamedSymbol,
             [](std::string_view name) {
               const auto parts = split(name, '\t');
               if (parts.size() != 3) throw std::invalid_argument("a pair of atoms is malformed");
               return pairHash(hashOf(parts[0]), !parts[1].empty(), hashOf(parts[2]));
             }),
      words_(readsSurroundings(layout_) ? namesIn(names, "word") : Names()),
      unspaced_(layout_.reads("place") ? namesIn(names, "unspaced") : Names()),
      skipsPlain_(readsSurroundings(layout_) && !namesIn(names, "skip").empty()) {
  for (const std::string& name : pairs_.names()) hasSpacedTokens_ |= name.find("\t \t") != name.npos;
}

NetworkShape Model::shape() const {
  return layout_.shape({{"form", forms_.vocabulary().end()},
                        {"shape", shapes_.end()},
                        {"pair", pairs_.end()},
                        {"word", words_.end()},
                        {"gap", Surroundings::kGapSymbols},
                        {"behind", Surroundings::kBehindSymbols},
                        {"ahead", Surroundings::kAheadSymbols},
                        {"place", Listing::kPlaceSymbols},
                        {"tag", unspaced_.tagSymbols()},
                        {"matches", Listing::kMatchSymbols}},
                       {{"boundary", kBoundaryCount}, {"split", 2}});
}

int32_t Model::standIn(const std::string& table, const Model& larger, int32_t symbol) const {
  if (table == "form") return forms_.standIn(larger.forms_.vocabulary().name(symbol));
  // The last pair is a rare one, which says little more than "seen inside a token".
  return table == "pair" ? static_cast<int32_t>(pairs_.end()) - 1 : kUnknownSymbol;
}

AtomSymbols Model::symbolsOf(const AtomKeys& keys) const {
  // An unknown shape still tells whether a space follows, through the two symbols that no name has.
  return {forms_.foldedSymbol(keys.form),
          {shapes_.find(keys.shapeName(false), kRootSymbol), shapes_.find(keys.shapeName(true), kUnknownSymbol)},
          words_.symbolsOf(keys.written),
          unspaced_.empty() ? 0 : UnspacedWords::idOf(keys.written),
          hashOf(keys.form)};
}

}  // namespace featherparse::segmenter
