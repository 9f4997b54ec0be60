// Work on bytes that knows nothing of any format.
#include <bit>
#include <cstring>

#include "bindings/node/exports.h"
#include "bindings/node/values.h"
#include "kernels/dispatch.h"

namespace featherparse::binding {
namespace {

std::string_view charsOf(const Napi::Value& array) {
  const auto bytes = bytesOf(array);
  return {bytes.data(), bytes.size()};
}

Napi::Value findDelimiters(const Napi::CallbackInfo& info) {
  const Kernels& kernels = kernelsNamed(valueOf(info[3]).text());
  const auto bytes = bytesOf(info[0]), bounds = bytesOf(info[1], napi_int32_array),
             ends = bytesOf(info[2], napi_int32_array);
  if (bytes.size() > 0x7fffff00 || std::min(bounds.size(), ends.size()) / 4 < bytes.size() + kDelimiterSlack) {
    throw std::invalid_argument("there is too little room for the delimiters");
  }
  const auto counts =
      kernels.findDelimiters(reinterpret_cast<int32_t*>(bounds.data()), reinterpret_cast<int32_t*>(ends.data()),
                             reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  return Napi::Number::New(info.Env(), static_cast<double>(counts.lines));
}

/// A line ends with LF, CRLF or CR.
Napi::Value countLineEnds(const Napi::CallbackInfo& info) {
  const std::string_view bytes = charsOf(info[0]);
  size_t count = bytes.ends_with('\n') || bytes.ends_with('\r');
  // A count of one byte's width lets the compiler use whole vectors.
  constexpr size_t kBlock = 240;
  for (size_t start = 1; start < bytes.size(); start += kBlock) {
    uint8_t inBlock = 0;
    for (size_t i = start, end = std::min(start + kBlock, bytes.size()); i < end; i++) {
      const char byte = bytes[i - 1], next = bytes[i];
      inBlock = static_cast<uint8_t>(inBlock + ((byte == '\n') | ((byte == '\r') & (next != '\n'))));
    }
    count += inBlock;
  }
  return Napi::Number::New(info.Env(), static_cast<double>(count));
}

float widened(uint16_t half) {
  const uint32_t size = half & 0x7fffu, sign = (half & 0x8000u) << 16;
  const uint32_t normal = (size << 13) + (size >= 0x7c00 ? 0x70000000u : 0x38000000u);
  const auto small = std::bit_cast<uint32_t>(static_cast<float>(static_cast<int32_t>(size)) * 0x1p-24f);
  const uint32_t isSmall = 0u - (size < 0x400);
  return std::bit_cast<float>(sign | (small & isSmall) | (normal & ~isSmall));
}

Napi::Value widenHalves(const Napi::CallbackInfo& info) {
  const std::string_view bytes = charsOf(info[0]);
  const auto memory = newBuffer(info.Env(), bytes.size() / 2 * sizeof(float));
  auto floats = Napi::Float32Array::New(info.Env(), bytes.size() / 2, memory.ArrayBuffer(), memory.ByteOffset());
  float* const out = floats.Data();
  for (size_t i = 0; i < bytes.size() / 2; i++) {
    uint16_t half = 0;
    std::memcpy(&half, bytes.data() + 2 * i, 2);
    out[i] = widened(half);
  }
  return floats;
}

}  // namespace

void exportBytes(Napi::Env env, Napi::Object exports) {
  exports.Set("findDelimiters", Napi::Function::New<findDelimiters>(env));
  exports.Set("countLineEnds", Napi::Function::New<countLineEnds>(env));
  exports.Set("widenHalves", Napi::Function::New<widenHalves>(env));
}

}  // namespace featherparse::binding
