// Parsing as sequence labelling (Strzyz et al., 2019): each word gets brackets and a relation, and they spell a tree.
#include "stages/bilstm/heads/head.h"

#include "syntax/brackets.h"

namespace featherparse::bilstm {
namespace {

class LabellingHead : public Head {
 public:
  LabellingHead(const Model& model, Parameters& parameters)
      : brackets_(parameters, "bracket", model.settings().nodes, model.settings().arcSize, model.brackets().end()),
        labels_(parameters, "label", model.settings().nodes, model.settings().labelSize, model.labels().end()) {
    for (const std::string& name : model.brackets().names()) meanings_.push_back(readBrackets(name));
  }

  void predict(Prediction& out, const Encoding& encoding, const Sequences& sentences, std::any& anyTape,
               Compute& compute) const override {
    Tape& tape = tapeIn<Tape>(anyTape);
    const Matrix& bracketScores = brackets_.score(encoding.states, sentences, nullptr, tape.brackets, compute);
    const Matrix& labelScores = labels_.score(encoding.states, sentences, nullptr, tape.labels, compute);
    const size_t labels = labelScores.columns();
    out.labelScores = &labelScores;
    std::vector<Brackets> brackets;
    std::vector<uint8_t> labelledRoot;
    for (size_t sentence = 0; sentence < sentences.count(); sentence++) {
      const size_t first = sentences.first(sentence), end = sentences.end(sentence);
      brackets.clear();
      labelledRoot.clear();
      for (size_t row = first + 1; row < end; row++) {
        const size_t best = bestChoice(bracketScores[row], 0, meanings_.size());
        brackets.push_back(meanings_[best]);
        labelledRoot.push_back(bestChoice(labelScores[row], 0, labels) == kRootLabel);
        if (out.wantsConfidences) out.confidences[row] = probabilityOf(best, bracketScores[row], 0, meanings_.size());
      }
      const Heads tree = decodeBrackets(brackets, labelledRoot);
      for (size_t row = first + 1; row < end; row++) {
        const size_t label = tree[row - first] == 0 ? size_t{kRootLabel} : bestChoice(labelScores[row], 1, labels);
        out.heads[row] = tree[row - first];
        out.labels[row] = static_cast<int32_t>(label);
        if (out.wantsConfidences) out.confidences[row] *= probabilityOf(label, labelScores[row], 0, labels);
      }
    }
  }

  double learn(Encoding& gradient, const Encoding& encoding, const Sequences& sentences, const Gold& gold, Noise& noise,
               std::any& anyTape, Compute& compute) override {
    Tape& tape = tapeIn<Tape>(anyTape);
    const double loss = brackets_.learn(gradient.states, encoding.states, gold.brackets, gold.weight, sentences, noise,
                                        tape.brackets, compute);
    return loss + labels_.learn(gradient.states, encoding.states, gold.labels, gold.weight, sentences, noise,
                                tape.labels, compute);
  }

 private:
  struct Tape {
    Classifier::Tape brackets, labels;
  };

  Classifier brackets_;
  Classifier labels_;
  std::vector<Brackets> meanings_;
};

}  // namespace

std::unique_ptr<Head> labellingHead(const Model& model, Parameters& parameters) {
  return std::make_unique<LabellingHead>(model, parameters);
}

}  // namespace featherparse::bilstm
