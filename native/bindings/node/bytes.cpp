// Work on bytes that knows nothing of any format.
#include <bit>
#include <cstring>

#include "batch/appender.h"
#include "bindings/node/exports.h"
#include "bindings/node/values.h"

namespace featherparse::binding {
namespace {

Napi::Value gather(const Napi::CallbackInfo& info) {
  const std::string_view sources[] = {charsOf(info[0]), charsOf(info[1])};
  const auto ranges = viewOf<int32_t>(info[2]);
  size_t size = 0;
  for (size_t i = 1; i < ranges.size(); i += 2) size += static_cast<uint32_t>(ranges[i]);

  const auto result = newBuffer(info.Env(), checkedSize(size));
  Appender out(roomIn(result));
  for (size_t i = 1; i < ranges.size(); i += 2) {
    const int32_t from = ranges[i - 1];
    const std::string_view source = sources[from < 0];
    const size_t start = static_cast<size_t>(from < 0 ? ~from : from), length = static_cast<uint32_t>(ranges[i]);
    if (start + length > source.size()) throw std::invalid_argument("a range is out of bounds");
    out.append<16>(source.substr(start, length), source);
  }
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
  auto floats = newTypedArray<float>(info.Env(), bytes.size() / 2);
  float* const out = floats.Data();
  for (size_t i = 0; i < bytes.size() / 2; i++) {
    uint16_t half = 0;
    std::memcpy(&half, bytes.data() + 2 * i, 2);
    out[i] = widened(half);
  }
  return floats;
}

void release(const Napi::CallbackInfo& info) {
  // A buffer that cannot be detached is left to the garbage collector.
  napi_detach_arraybuffer(info.Env(), info[0]);
}

}  // namespace

void exportBytes(Napi::Env env, Napi::Object exports) {
  exports.Set("gather", Napi::Function::New<gather>(env));
  exports.Set("countLineEnds", Napi::Function::New<countLineEnds>(env));
  exports.Set("widenHalves", Napi::Function::New<widenHalves>(env));
  exports.Set("release", Napi::Function::New<release>(env));
}

}  // namespace featherparse::binding
