#pragma once

#include <string>

#include "nn/sequence/products/byte_panels.h"
#include "nn/sequence/products/panels.h"

namespace featherparse {

/// A matrix that training changes.
struct Parameter {
  std::string name;
  Matrix value;
  /// Of the last batch.
  Matrix gradient;
};

/// How a network is about to be used.
enum class Use { kTraining, kFloats, kBytes };

/// y = x · weights + bias, on packed weights. The bias may be null.
class Linear {
 public:
  /// An input that is multiplied a few rows at a time, so that the output stays in the cache. Layers with the same
  /// use can share one, which is then quantised once.
  struct Source {
    const Matrix* floats = nullptr;
    ByteRows bytes;
    Matrix chosen;
  };

  Linear(Parameter& weights, Parameter* bias) : weights_(weights), bias_(bias) {}

  /// Packs the weights as they now are. For any use but training it then lets go of the unpacked ones.
  void prepare(Use use, Compute& compute);

  void forward(Matrix& y, const Matrix& x, Compute& compute) const;
  /// x must outlive the source's use.
  void open(Source& source, const Matrix& x, const Compute& compute) const;
  /// y gets a row for each of the chosen rows of x.
  void forward(Matrix& y, Source& x, std::span<const size_t> rows, Compute& compute) const;
  /// dx = dy · weightsᵀ
  void setInputGradient(Matrix& dx, const Matrix& dy, Compute& compute) const;
  /// dx += dy · weightsᵀ
  void addInputGradient(Matrix& dx, const Matrix& dy, Compute& compute) const;
  /// Once a batch, with all of its rows.
  void setWeightGradient(const Matrix& x, const Matrix& dy, Compute& compute);

 private:
  const float* bias() const { return bias_ ? bias_->value.data() : nullptr; }

  Parameter& weights_;
  Parameter* bias_;
  Use use_ = Use::kFloats;
  Panels forward_;
  Panels backward_;
  BytePanels bytes_;
};

}  // namespace featherparse
