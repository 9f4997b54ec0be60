// The byte loops under the readers and writers. They know nothing of any format.
#include <cstring>
#include <memory>

#include "binding/exports.h"
#include "binding/values.h"

namespace featherparse::binding {
namespace {

constexpr size_t kMaxBytes = 0x7fffff00;

Napi::Value findDelimiters(const Napi::CallbackInfo& info) {
  const Kernels& kernels = kernelsOf(info[1]);
  const auto bytes = viewOf<uint8_t>(info[0]);
  if (bytes.size() > kMaxBytes) throw std::invalid_argument("too many bytes at once");

  // Sized for the worst case, but pages that are never written cost nothing.
  const size_t capacity = 1 + bytes.size() + kDelimiterSlack;
  const std::unique_ptr<int32_t[]> scratch(new int32_t[2 * capacity]);
  int32_t* const bounds = scratch.get();
  int32_t* const lineEnds = bounds + capacity;
  bounds[0] = -1;
  const auto counts = kernels.findDelimiters(bounds + 1, lineEnds, bytes.data(), bytes.size());

  auto result = Napi::Object::New(info.Env());
  put(result, "bounds", toTypedArray<int32_t>(info.Env(), {bounds, counts.delimiters + 1}));
  put(result, "lineEnds", toTypedArray<int32_t>(info.Env(), {lineEnds, counts.lines}));
  return result;
}

Napi::Value gather(const Napi::CallbackInfo& info) {
  const std::span<const uint8_t> sources[] = {viewOf<uint8_t>(info[0]), viewOf<uint8_t>(info[1])};
  const auto ranges = viewOf<int32_t>(info[2]);
  size_t size = 0;
  for (size_t i = 1; i < ranges.size(); i += 2) size += static_cast<uint32_t>(ranges[i]);
  if (size > kMaxBytes) throw std::invalid_argument("too many bytes at once");

  const auto result = newBuffer(info.Env(), size);
  uint8_t* out = result.Data();
  for (size_t i = 1; i < ranges.size(); i += 2) {
    const int32_t from = ranges[i - 1];
    const auto source = sources[from < 0];
    const size_t start = static_cast<size_t>(from < 0 ? ~from : from), length = static_cast<uint32_t>(ranges[i]);
    if (start + length > source.size()) throw std::invalid_argument("a range is out of bounds");
    // A copy of fixed size has no branch to mispredict; the next range overwrites the excess.
    constexpr size_t kShort = 128;
    if (length <= kShort && start + kShort <= source.size() && size >= kShort) {
      std::memcpy(out, source.data() + start, kShort);
    } else {
      std::copy_n(source.data() + start, length, out);
    }
    out += length;
    size -= length;
  }
  return result;
}

}  // namespace

void exportBytes(Napi::Env env, Napi::Object exports) {
  exports.Set("findDelimiters", Napi::Function::New<findDelimiters>(env));
  exports.Set("gather", Napi::Function::New<gather>(env));
}

}  // namespace featherparse::binding
