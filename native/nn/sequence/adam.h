#pragma once

#include <span>

#include "nn/core/optimiser.h"
#include "nn/sequence/parameters.h"

namespace featherparse {

struct AdamSettings {
  float beta1 = 0.9f;
  float beta2 = 0.9f;
  float epsilon = 1e-12f;
  /// The largest norm of the whole gradient.
  float clip = 5;
  float weightDecay = 0;
  /// A factor on the rate for tables.
  float tableRate = 1;
};

/// Adam over all of a network's parameters, and a running average of them. A table's row is updated only when a batch
/// uses it.
class Adam {
 public:
  Adam(Parameters& parameters, const AdamSettings& settings);

  /// `step` counts from 1. A gradient that is not finite changes nothing.
  void update(size_t step, float rate, Compute& compute);
  /// Moves the average this share of the way to the current weights.
  void average(float share);
  Tensors averaged() const;

  /// The weights, moments and averages, without padding, so that `restore` goes on exactly from here.
  std::vector<float> save() const;
  void restore(std::span<const float> state);

 private:
  struct Entry {
    Parameter* parameter;
    /// Null unless the parameter is one.
    Table* table;
    Moments moments;
    Matrix average;
  };
  /// Rows of an entry that have a gradient.
  struct Rows {
    Entry* entry;
    size_t first;
    size_t count;
  };

  void add(Parameter& parameter, Table* table);
  std::vector<Rows> rowsWithGradient();
  template <class Self, class Visit>
  static void eachStateRow(Self& self, Visit visit);

  AdamSettings settings_;
  std::vector<Entry> entries_;
};

}  // namespace featherparse
