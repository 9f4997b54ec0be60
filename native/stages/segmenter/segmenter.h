#pragma once

#include "nn/lookup/inference.h"
#include "stages/segmenter/model.h"
#include "stages/segmenter/splitter.h"
#include "stages/segmenter/user_words.h"
#include "stages/stage.h"
#include "text/memo.h"

namespace featherparse::segmenter {

/// Finds tokens, sentences and the words of multiword tokens, in linear time.
class Segmenter final : public Stage {
 public:
  /// A longer run is cut where a sentence end is least unlikely.
  static constexpr size_t kMaxSentenceTokens = 300;

  /// What follows an atom.
  struct Decision {
    Boundary boundary;
    /// Whether a token that ends here is split, if a rule knows how.
    bool splits;
    /// Set on an address or a user's word, which no rule splits.
    bool isProtected;
    /// Higher where a sentence is likelier to end.
    float sentenceScore;
  };
  /// Whether a token of one atom alone, as most tokens are, is split.
  enum class Splitting : uint8_t { kNever, kIfDecided, kAlways };
  struct KnownAtom {
    AtomSymbols symbols;
    Splitting splitting;
  };
  struct Workspace {
    AnyWorkspace network;
    Memo<KnownAtom> known;
    Memo<Split> splits;
    std::vector<Atom> atoms;
    std::vector<uint64_t> hashes;
    std::vector<AtomSymbols> atomSymbols;
    /// For each atom of the text.
    std::vector<Splitting> splittings;
    std::vector<Surroundings> surroundings;
    std::vector<Letter> letters;
    std::vector<UnspacedWords::Border> borders;
    std::vector<Listing> listings;
    std::vector<Record> records;
    /// The atoms of the paragraph that the network is asked about.
    std::vector<uint32_t> asked;
    std::vector<Decision> decisions;
    std::vector<float> tokenScores;
    Buffer<int32_t> inputs;
  };

  Segmenter(Layout layout, const NameLists& names, const Tensors& tensors, const Inference& inference,
            UserWords userWords = {});

  void segment(Segmentation& result, const Unsegmented& given, Workspace& space) const;

  void run(Batch& batch, const Request& request, Scratch& scratch) const override;
  size_t tableBytes() const override { return featherparse::tableBytes(network_); }

 private:
  /// Each works on the atoms of one paragraph, from `first` to before `end`.
  void lookUp(std::string_view text, size_t first, size_t end, Workspace& space) const;
  void addListings(std::span<const Atom> atoms, Workspace& space) const;
  template <class Net>
  void decide(const Net& network, size_t first, Workspace& space) const;

  void applyUserWords(std::string_view text, Workspace& space) const;
  void addToken(Segmentation& result, std::string_view text, Token token, const Decision& decision,
                Workspace& space) const;

  Model model_;
  bool readsSurroundings_;
  Splitter splitter_;
  UserWords userWords_;
  AnyNetwork network_;
};

}  // namespace featherparse::segmenter
