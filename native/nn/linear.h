#pragma once

#include <string>

#include "nn/byte_panels.h"
#include "nn/panels.h"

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
  Linear(Parameter& weights, Parameter* bias) : weights_(weights), bias_(bias) {}

  /// Packs the weights as they now are. For any use but training it then lets go of the unpacked ones.
  void prepare(Use use, Compute& compute);

  void forward(Matrix& y, const Matrix& x, Compute& compute) const;
  /// dx = dy · weightsᵀ
  void setInputGradient(Matrix& dx, const Matrix& dy, Compute& compute) const;
  /// dx += dy · weightsᵀ
  void addInputGradient(Matrix& dx, const Matrix& dy, Compute& compute) const;
  /// Once a batch, with all of its rows.
  void setWeightGradient(const Matrix& x, const Matrix& dy, Compute& compute);

 private:
  Parameter& weights_;
  Parameter* bias_;
  Use use_ = Use::kFloats;
  Panels forward_;
  Panels backward_;
  BytePanels bytes_;
};

}  // namespace featherparse
