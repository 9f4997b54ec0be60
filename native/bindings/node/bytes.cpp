// Loops over bytes that TypeScript would run slowly.
#include <bit>
#include <cstring>

#include "batch/rows.h"
#include "bindings/node/exports.h"
#include "bindings/node/values.h"
#include "kernels/dispatch.h"

namespace featherparse::binding {
namespace {

std::string_view charsOf(const Napi::Value& array) {
  const auto bytes = bytesOf(array);
  return {bytes.data(), bytes.size()};
}

Napi::Value findRowsIn(const Napi::CallbackInfo& info) {
  const Kernels& kernels = kernelsNamed(valueOf(info[1]).text());
  Batch words;
  const std::vector<Line> lines = findRows(words, charsOf(info[0]), kernels);
  const Napi::Object result = toObject(info.Env(), words);
  const auto memory = toBuffer(info.Env(), {reinterpret_cast<const char*>(lines.data()), lines.size() * sizeof(Line)});
  put(result, "rows", Napi::Int32Array::New(info.Env(), 2 * lines.size(), memory.ArrayBuffer(), memory.ByteOffset()));
  return result;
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
  exports.Set("findRows", Napi::Function::New<findRowsIn>(env));
  exports.Set("countLineEnds", Napi::Function::New<countLineEnds>(env));
  exports.Set("widenHalves", Napi::Function::New<widenHalves>(env));
}

}  // namespace featherparse::binding
