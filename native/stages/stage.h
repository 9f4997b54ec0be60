// What every kind of stage offers. pipeline/registry.cpp lists the kinds.
#pragma once

#include <functional>

#include "nn/core/network.h"
#include "stages/value.h"

namespace featherparse {

/// What a stage has learned, as a model file holds it.
struct Weights {
  NameLists names;
  Tensors tensors;
};

/// Seconds spent in each part of a stage that can tell.
struct PhaseTimes {
  /// Looking words up, making moves and extracting features.
  double features = 0;
  double hidden = 0;
  double output = 0;
};

struct Request {
  /// Those to add.
  Layers layers = 0;
  /// Whether given tags and lemmas are replaced too.
  bool retag = false;
  PhaseTimes* times = nullptr;
  /// A slow stage calls it between its steps. It throws if nobody waits for the result any more.
  std::function<void()> checkWanted = [] {};
  /// For the graphs. It may be empty.
  std::string language = {};
};

/// What a stage keeps between its runs on one thread.
class Scratch {
 public:
  template <class Workspace>
  Workspace& as() {
    if (!held_) held_ = std::make_shared<Workspace>();
    return *static_cast<Workspace*>(held_.get());
  }

 private:
  std::shared_ptr<void> held_;
};

/// A stage that is ready to run. It never changes, so threads can share one, each with its own Scratch.
class Stage {
 public:
  virtual ~Stage() = default;
  virtual void run(Batch& batch, const Request& request, Scratch& scratch) const = 0;
  virtual size_t tableBytes() const { return 0; }
  /// For each sentence of untagged words, 0 only if `run` would give none of them any of the lemmas. It needs a Scratch
  /// of its own.
  virtual std::string mayHaveLemmas(const Batch& batch, const Names&, Scratch&) const {
    return std::string(batch.sentenceCount(), 1);
  }
};

/// One step of training. A kind counts either its own batches or sentences.
struct Step {
  size_t epoch = 0;
  size_t batch = 0;
  size_t sentences = 0;
  float rate = 0;
  /// The share by which the average of the weights then moves.
  float averaging = 0;
  /// The chance of going on from the network's own choice, right or wrong.
  float exploration = 0;
};

/// A stage in training.
class Learner {
 public:
  virtual ~Learner() = default;
  /// In each epoch; 0 for a kind that counts sentences.
  virtual size_t batchCount() const { return 0; }
  /// Returns the mean loss, if it measures one.
  virtual double learn(const Step& step) = 0;
  /// The averaged weights.
  virtual Weights snapshot() = 0;
  /// All that a resumed run needs.
  virtual std::vector<float> save() const { throw std::logic_error("this kind of stage saves no state"); }
  virtual void restore(std::span<const float>) { throw std::logic_error("this kind of stage saves no state"); }
};

/// What the host can know of a stored stage without loading it.
struct Traits {
  Layers needs = 0;
  Layers adds = 0;
  /// The longest sentence. A stage may be linear, but a sentence is never cut, so this bounds the memory of one.
  size_t maxWords = 100'000;
  /// The UPOS values that it reads.
  Names uposRead = {};
  /// For people, where the kind's name does not say it all.
  std::string summary = {};
};

/// Fetches one of a stored stage's vocabularies. One that is missing is empty.
using ListReader = std::function<Names(const std::string&)>;

/// A kind of stage: how it is described, loaded and trained.
struct StageKind {
  /// As model files have it.
  const char* name;
  /// The place that it takes in a model, such as "tag".
  const char* role;
  Traits (*describe)(const Value& settings, const ListReader& list);
  /// `options` are those of the API's `load`, and the kernel.
  std::unique_ptr<Stage> (*load)(const Value& settings, const Weights& weights, const Value& options);
  std::unique_ptr<Learner> (*train)(const Value& job);
};

}  // namespace featherparse
