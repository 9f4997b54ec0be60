// The graph-based parser of Dozat and Manning (2017): score every arc, then take the best tree.
#include "stages/bilstm/heads/head.h"

#include "stages/bilstm/heads/attention.h"
#include "syntax/spanning_tree.h"

namespace featherparse::bilstm {
namespace {

class BiaffineHead : public Head {
 public:
  BiaffineHead(const Model& model, Parameters& parameters)
      : attention_(model, parameters, model.settings().nodes, Activation::kLeakyRelu) {}

  void predict(Prediction& out, const Encoding& encoding, const Sequences& sentences, std::any& tape,
               Compute& compute) const override {
    attention_.predict(out, encoding.states, encoding.states, sentences, bestTree, tapeIn<Attention::Tape>(tape),
                       compute);
  }

  double learn(Encoding& gradient, const Encoding& encoding, const Sequences& sentences, const Gold& gold, Noise& noise,
               std::any& tape, Compute& compute) override {
    return attention_.learn(gradient.states, gradient.states, encoding.states, encoding.states, sentences, gold, noise,
                            tapeIn<Attention::Tape>(tape), compute);
  }

 private:
  Attention attention_;
};

}  // namespace

std::unique_ptr<Head> biaffineHead(const Model& model, Parameters& parameters) {
  return std::make_unique<BiaffineHead>(model, parameters);
}

}  // namespace featherparse::bilstm
