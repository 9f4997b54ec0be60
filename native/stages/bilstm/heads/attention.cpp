#include "stages/bilstm/heads/attention.h"

#include <numeric>

namespace featherparse::bilstm {
namespace {

using Tape = Attention::Tape;

/// The score of a word as its own head.
constexpr float kBarred = -1e30f;

/// Sets [nodes × nodes] for the sentence that starts at row `first`. The root's row is zeros.
void scoreArcs(Matrix& scores, size_t first, size_t nodes, const Tape& tape, const Kernels& kernels) {
  const Matrix& heads = tape.arcHeads.y;
  scores.reshape(nodes, nodes);
  std::fill_n(scores[0], nodes, 0.0f);
  for (size_t word = 1; word < nodes; word++) {
    kernels.recurrent.dots(scores[word], tape.arcQueries[first + word], heads[first], heads.stride(), nodes,
                           heads.stride());
    scores[word][word] = kBarred;
  }
}

/// Completes a row of `labelScores`, which has the dependent's own share.
float* scoreLabels(std::vector<float>& products, const float* queries, size_t row, size_t headRow, Tape& tape,
                   const Kernels& kernels) {
  const size_t labels = tape.labelScores.columns(), size = tape.labelHeads.y.columns();
  products.resize(labels);
  kernels.recurrent.dots(products.data(), tape.labelHeads.y[headRow], queries, size, labels, size);
  float* const scores = tape.labelScores[row];
  for (size_t label = 0; label < labels; label++) scores[label] += products[label];
  return scores;
}

double learnArcs(size_t first, size_t nodes, const Gold& gold, Tape& tape, const Kernels& kernels) {
  Matrix scores;
  scoreArcs(scores, first, nodes, tape, kernels);
  double loss = 0;
  for (size_t word = 1; word < nodes; word++) {
    loss += learnChoice(scores[word], nodes, static_cast<size_t>(gold.heads[first + word]), gold.weight);
  }
  const size_t size = tape.arcQueries.stride();
  float* const queries = tape.arcQueries[first];
  kernels.multiplyFloats(
      {tape.arcHeads.dy[first], size, scores.data(), 1, scores.stride(), queries, size, nodes, nodes, size, false});
  kernels.multiplyFloats(
      {queries, size, scores.data(), scores.stride(), 1, tape.arcHeads.y[first], size, nodes, nodes, size, false});
  return loss;
}

double learnLabels(size_t first, size_t nodes, const Gold& gold, Tape& tape, const Kernels& kernels) {
  const size_t labels = tape.labelScores.columns(), size = tape.labelHeads.y.columns();
  std::fill_n(tape.labelScores[first], labels, 0.0f);
  std::fill_n(tape.labelQueries[first], labels * size, 0.0f);
  std::vector<float> products;
  double loss = 0;
  for (size_t row = first + 1; row < first + nodes; row++) {
    const size_t headRow = first + static_cast<size_t>(gold.heads[row]);
    float* const queries = tape.labelQueries[row];
    float* const scores = scoreLabels(products, queries, row, headRow, tape, kernels);
    loss += learnChoice(scores, labels, static_cast<size_t>(gold.labels[row]), gold.weight);
    kernels.multiplyFloats({tape.labelHeads.dy[headRow], size, scores, 0, 1, queries, size, 1, labels, size, true});
    kernels.multiplyFloats({queries, size, scores, 1, 0, tape.labelHeads.y[headRow], size, labels, 1, size, false});
  }
  return loss;
}

Init scorerInit(const Model& model) {
  return model.settings().decoder == Decoder::kPointer ? Init::kGlorot : Init::kZero;
}

}  // namespace

Attention::Attention(const Model& model, Parameters& parameters, size_t dependentSize, Activation activation)
    : arcDependents_(parameters, "arc.dependent", dependentSize, model.settings().arcSize, activation,
                     initOf(model.settings())),
      arcHeads_(parameters, "arc.head", model.settings().nodes, model.settings().arcSize, activation,
                initOf(model.settings())),
      labelDependents_(parameters, "label.dependent", dependentSize, model.settings().labelSize, activation,
                       initOf(model.settings())),
      labelHeads_(parameters, "label.head", model.settings().nodes, model.settings().labelSize, activation,
                  initOf(model.settings())),
      arcQueries_(
          parameters.linear("arc.query", model.settings().arcSize, model.settings().arcSize, scorerInit(model))),
      labelQueries_(parameters.linear("label.query", model.settings().labelSize,
                                      model.labels().end() * model.settings().labelSize, scorerInit(model))),
      labelPriors_(parameters.linear("label.prior", model.settings().labelSize, model.labels().end(), Init::kZero)) {}

void Attention::project(const Matrix& dependents, const Matrix& heads, const Sequences& sentences, Noise* noise,
                        Tape& tape, Compute& compute) const {
  arcHeads_.forward(heads, sentences, noise, tape.arcHeads, compute);
  labelHeads_.forward(heads, sentences, noise, tape.labelHeads, compute);
  arcDependents_.forward(dependents, sentences, noise, tape.arcDependents, compute);
  labelDependents_.forward(dependents, sentences, noise, tape.labelDependents, compute);
  arcQueries_.forward(tape.arcQueries, tape.arcDependents.y, compute);
  labelPriors_.forward(tape.labelScores, tape.labelDependents.y, compute);
}

void Attention::predict(Prediction& out, const Matrix& dependents, const Matrix& heads, const Sequences& sentences,
                        Decode decode, Tape& tape, Compute& compute) const {
  project(dependents, heads, sentences, nullptr, tape, compute);
  for (size_t sentence = 0; sentence < sentences.count(); sentence++) {
    const size_t first = sentences.first(sentence), nodes = sentences.length(sentence);
    scoreArcs(tape.arcScores, first, nodes, tape, compute.kernels);
    const Heads tree = decode({tape.arcScores.data(), tape.arcScores.stride(), nodes});
    for (size_t word = 1; word < nodes; word++) {
      out.heads[first + word] = tree[word];
      if (!out.wantsConfidences) continue;
      out.confidences[first + word] = probabilityOf(static_cast<size_t>(tree[word]), tape.arcScores[word], 0, nodes);
    }
  }
  predictLabels(out, sentences, tape, compute);
  out.labelScores = &tape.labelScores;
}

void Attention::predictLabels(Prediction& out, const Sequences& sentences, Tape& tape, Compute& compute) const {
  // A row's queries are thousands of floats, so only a few rows fit the cache.
  constexpr size_t kRowsTogether = 16;
  std::vector<size_t> rows, headRows;
  for (size_t sentence = 0; sentence < sentences.count(); sentence++) {
    for (size_t row = sentences.first(sentence) + 1; row < sentences.end(sentence); row++) {
      out.labels[row] = kRootLabel;
      if (out.heads[row] == 0) continue;
      rows.push_back(row);
      headRows.push_back(sentences.first(sentence) + static_cast<size_t>(out.heads[row]));
    }
  }
  labelQueries_.open(tape.labelSource, tape.labelDependents.y, compute);
  const size_t labels = tape.labelScores.columns();
  std::vector<float> products;
  for (size_t i = 0; i < rows.size(); i++) {
    if (i % kRowsTogether == 0) {
      const std::span together(&rows[i], std::min(kRowsTogether, rows.size() - i));
      labelQueries_.forward(tape.labelQueries, tape.labelSource, together, compute);
    }
    const float* const queries = tape.labelQueries[i % kRowsTogether];
    const float* const scores = scoreLabels(products, queries, rows[i], headRows[i], tape, compute.kernels);
    const size_t label = bestChoice(scores, 1, labels);
    out.labels[rows[i]] = static_cast<int32_t>(label);
    if (out.wantsConfidences) out.confidences[rows[i]] *= probabilityOf(label, scores, 1, labels);
  }
}

double Attention::learn(Matrix& dDependents, Matrix& dHeads, const Matrix& dependents, const Matrix& heads,
                        const Sequences& sentences, const Gold& gold, Noise& noise, Tape& tape, Compute& compute) {
  project(dependents, heads, sentences, &noise, tape, compute);
  labelQueries_.forward(tape.labelQueries, tape.labelDependents.y, compute);
  tape.arcHeads.dy.reshape(sentences.rows(), tape.arcHeads.y.columns());
  tape.labelHeads.dy.reset(sentences.rows(), tape.labelHeads.y.columns());
  std::vector<double> losses(sentences.count());
  compute.share(sentences.count(), 1, [&](size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
      losses[i] = learnArcs(sentences.first(i), sentences.length(i), gold, tape, compute.kernels) +
                  learnLabels(sentences.first(i), sentences.length(i), gold, tape, compute.kernels);
    }
  });

  arcQueries_.setInputGradient(tape.arcDependents.dy, tape.arcQueries, compute);
  arcQueries_.setWeightGradient(tape.arcDependents.y, tape.arcQueries, compute);
  labelQueries_.setInputGradient(tape.labelDependents.dy, tape.labelQueries, compute);
  labelQueries_.setWeightGradient(tape.labelDependents.y, tape.labelQueries, compute);
  labelPriors_.addInputGradient(tape.labelDependents.dy, tape.labelScores, compute);
  labelPriors_.setWeightGradient(tape.labelDependents.y, tape.labelScores, compute);
  arcDependents_.backward(dDependents, dependents, sentences, tape.arcDependents, compute);
  labelDependents_.backward(dDependents, dependents, sentences, tape.labelDependents, compute);
  arcHeads_.backward(dHeads, heads, sentences, tape.arcHeads, compute);
  labelHeads_.backward(dHeads, heads, sentences, tape.labelHeads, compute);
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

}  // namespace featherparse::bilstm
