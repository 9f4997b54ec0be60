#pragma once

#include "stages/bilstm/encoder.h"
#include "syntax/arc_scores.h"
#include "syntax/tree.h"

namespace featherparse::bilstm {

/// Deep biaffine attention (Dozat and Manning, 2017), from a row of states for each dependent and each head.
/// After their MLPs, an arc scores (d · W + b) · h, and relation r scores (d · W_r + b_r) · h + d · u_r + c_r.
class Attention {
 public:
  using Decode = Heads (*)(const ArcScores&);

  struct Tape {
    Mlp::Tape arcDependents, arcHeads, labelDependents, labelHeads;
    /// d · W + b, and for all relations side by side. Each is overwritten with its gradient.
    Matrix arcQueries, labelQueries;
    Matrix arcScores, labelScores;
    Linear::Source labelSource;
  };

  Attention(const Model& model, Parameters& parameters, size_t dependentSize, Activation activation);

  void predict(Prediction& out, const Matrix& dependents, const Matrix& heads, const Sequences& sentences,
               Decode decode, Tape& tape, Compute& compute) const;
  /// Both passes. It adds to the two gradients, which may be one matrix, and returns the loss.
  double learn(Matrix& dDependents, Matrix& dHeads, const Matrix& dependents, const Matrix& heads,
               const Sequences& sentences, const Gold& gold, Noise& noise, Tape& tape, Compute& compute);

 private:
  /// Everything but the label queries.
  void project(const Matrix& dependents, const Matrix& heads, const Sequences& sentences, Noise* noise, Tape& tape,
               Compute& compute) const;
  /// For the arcs that `out` has.
  void predictLabels(Prediction& out, const Sequences& sentences, Tape& tape, Compute& compute) const;

  Mlp arcDependents_, arcHeads_, labelDependents_, labelHeads_;
  Linear& arcQueries_;
  Linear& labelQueries_;
  Linear& labelPriors_;
};

}  // namespace featherparse::bilstm
