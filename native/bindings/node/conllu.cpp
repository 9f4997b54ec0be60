// The hot loops of the CoNLL-U reader and writer.
#include <cstddef>
#include <memory>

#include "batch/line_index.h"
#include "batch/splice.h"
#include "bindings/node/batch_values.h"
#include "bindings/node/exports.h"

namespace featherparse::binding {
namespace {

class Delimiters {
 public:
  Delimiters(std::string_view bytes, const Kernels& kernels)
      : capacity_(1 + mostIn(bytes) + kDelimiterSlack), scratch_(new int32_t[2 * capacity_]) {
    scratch_[0] = -1;
    counts_ = kernels.findDelimiters(&scratch_[1], &scratch_[capacity_], reinterpret_cast<const uint8_t*>(bytes.data()),
                                     bytes.size());
  }

  std::span<const int32_t> bounds() const { return {scratch_.get(), counts_.delimiters + 1}; }
  std::span<const int32_t> lineEnds() const { return {&scratch_[capacity_], counts_.lines}; }

 private:
  /// Counting takes time, so only an input whose worst case would take much memory is counted.
  static size_t mostIn(std::string_view bytes) {
    if (checkedSize(bytes.size()) < 4 << 20) return bytes.size();
    return static_cast<size_t>(
        std::count_if(bytes.begin(), bytes.end(), [](char byte) { return byte == '\t' || byte == '\n'; }));
  }

  size_t capacity_;
  std::unique_ptr<int32_t[]> scratch_;
  DelimiterCounts counts_{};
};

Napi::Value findDelimiters(const Napi::CallbackInfo& info) {
  const Kernels& kernels = kernelsOf(info[1]);
  const Delimiters found(charsOf(info[0]), kernels);
  auto result = Napi::Object::New(info.Env());
  put(result, "bounds", toTypedArray(info.Env(), found.bounds()));
  put(result, "lineEnds", toTypedArray(info.Env(), found.lineEnds()));
  return result;
}

Napi::Value index(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  const Kernels& kernels = kernelsOf(info[1]);
  const std::string_view bytes = charsOf(info[0]);
  const Delimiters found(bytes, kernels);
  const auto lines = indexLines(bytes, found.bounds(), found.lineEnds());
  if (!lines) return env.Undefined();
  auto result = Napi::Object::New(env);
  put(result, "bounds", toTypedArray(env, found.bounds()));
  put(result, "words", toTypedArray<int32_t>(env, lines->words));
  put(result, "sentenceStarts", toTypedArray<int32_t>(env, lines->sentenceStarts));
  put(result, "sentenceRanges", toTypedArray<int32_t>(env, lines->sentenceRanges));
  put(result, "clutter", toTypedArray<int32_t>(env, lines->clutter));
  put(result, "lines", Napi::Number::New(env, static_cast<double>(found.lineEnds().size())));
  return result;
}

/// Like BatchValues.
class TextsValues {
 public:
  explicit TextsValues(const Napi::Value& texts) : bytes_(Fields(texts)["bytes"]), ends_(Fields(texts)["ends"]) {}
  Texts view() const { return {charsOf(bytes_), viewOf<int32_t>(ends_)}; }

 private:
  Napi::Value bytes_, ends_;
};

template <class Splice>
Napi::Value spliced(Napi::Env env, size_t roomBytes, Splice splice) {
  const auto room = newBuffer(env, checkedSize(roomBytes));
  const std::span<char> out = roomIn(room);
  const size_t size = splice(out);
  // The rest is reachable through the result's ArrayBuffer, so it must not show what the memory held before.
  std::fill(out.begin() + static_cast<std::ptrdiff_t>(size), out.end(), '\0');
  auto result = Napi::Object::New(env);
  put(result, "room", room);
  put(result, "size", Napi::Number::New(env, static_cast<double>(size)));
  return result;
}

Napi::Value withArcs(const Napi::CallbackInfo& info) {
  const BatchValues values(info[0]);
  const TextsValues names(info[3]);
  const Batch batch = values.view();
  const ArcColumns arcs{viewOf<int32_t>(info[1]), viewOf<int32_t>(info[2]), names.view()};
  const auto clutter = viewOf<int32_t>(info[4]);
  return spliced(info.Env(), roomForArcs(batch, arcs),
                 [&](std::span<char> out) { return spliceArcs(out, batch, arcs, clutter); });
}

Napi::Value withTags(const Napi::CallbackInfo& info) {
  const BatchValues values(info[0]);
  const TextsValues texts(info[1]);
  const Batch batch = values.view();
  const Texts columns = texts.view();
  return spliced(info.Env(), roomForTags(batch, columns),
                 [&](std::span<char> out) { return spliceTags(out, batch, columns); });
}

}  // namespace

void exportConllu(Napi::Env env, Napi::Object exports) {
  exports.Set("findDelimiters", Napi::Function::New<findDelimiters>(env));
  exports.Set("indexLines", Napi::Function::New<index>(env));
  exports.Set("spliceArcs", Napi::Function::New<withArcs>(env));
  exports.Set("spliceTags", Napi::Function::New<withTags>(env));
}

}  // namespace featherparse::binding
