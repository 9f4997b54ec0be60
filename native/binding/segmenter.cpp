#include "models/segmenter/segmenter.h"

#include "binding/exports.h"
#include "binding/holder.h"
#include "binding/stage.h"

namespace featherparse::binding {
namespace {

/// Takes the bytes, the documents' ranges and the first sentence's id. `segment` fills a Segmentation from a text.
template <class Segment>
Napi::Value segmentAll(const Napi::CallbackInfo& info, Segment segment) {
  const auto bytes = viewOf<uint8_t>(info[0]);
  const auto ranges = viewOf<int32_t>(info[1]);
  SkeletonWriter writer(bytes.size(), static_cast<size_t>(std::clamp(numberOf(info[2]), 1.0, 1e15)));
  Segmentation segmentation;
  for (size_t i = 0; i + 4 <= ranges.size(); i += 4) {
    const int32_t start = ranges[i], origin = ranges[i + 1], end = ranges[i + 2];
    if (start < 0 || start > origin || origin > end || static_cast<size_t>(end) > bytes.size()) {
      throw std::invalid_argument("a document is out of bounds");
    }
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()) + start, static_cast<size_t>(end - start));
    segment(segmentation, text);
    writer.add(text, static_cast<size_t>(origin - start), static_cast<Heading>(ranges[i + 3]), segmentation);
  }
  auto result = Napi::Object::New(info.Env());
  result.Set("bytes", toBuffer(info.Env(), writer.bytes));
  result.Set("spans", toTypedArray<int32_t>(info.Env(), writer.spans));
  result.Set("sentenceStarts", toTypedArray<int32_t>(info.Env(), writer.sentenceStarts));
  return result;
}

Napi::Value segmentAtSpaces(const Napi::CallbackInfo& info) { return segmentAll(info, splitAtSpaces); }

class SegmenterObject : public StageHolder<SegmenterObject, segmenter::Segmenter> {
 public:
  static Napi::Function define(Napi::Env env) {
    return defineStage(env, "Segmenter", {InstanceMethod<&SegmenterObject::segment>("segment")});
  }

  explicit SegmenterObject(const Napi::CallbackInfo& info) : StageHolder(info) {
    if (claimsShared(info)) return;
    const Weights weights = weightsOf(info[0]);
    load(info.Env(), layoutOf(objectOf(info[0]).Get("settings")), weights.names, weights.tensors, inferenceOf(info[1]),
         segmenter::UserWords(listOf(info[2], stringOf), listOf(info[3], stringOf)));
  }

 private:
  Napi::Value segment(const Napi::CallbackInfo& info) {
    const bool oneSentence = booleanOf(info[3]);
    return segmentAll(info, [&](Segmentation& result, std::string_view text) {
      state().stage->segment(result, text, oneSentence, state().space);
    });
  }
};

}  // namespace

void exportSegmenter(Napi::Env env, Napi::Object exports) {
  exports.Set("Segmenter", SegmenterObject::define(env));
  exports.Set("segmentAtSpaces", Napi::Function::New<segmentAtSpaces>(env));
}

}  // namespace featherparse::binding
