#include "stages/segmenter/segmenter.h"

#include "batch/skeleton_writer.h"
#include "bindings/node/exports.h"
#include "bindings/node/holder.h"
#include "bindings/node/stage.h"

namespace featherparse::binding {
namespace {

/// After the bytes come the documents' ranges and the first id. `segment` fills a Segmentation from a text.
template <class Segment>
Napi::Value segmentAll(std::span<const uint8_t> bytes, const Napi::CallbackInfo& info, Segment segment) {
  // A byte that is not UTF-8 may count as two UTF-16 units, and offsets are 32 bits.
  if (bytes.size() >= 1 << 30) throw std::invalid_argument("too much text at once");
  const auto ranges = viewOf<int32_t>(info[1]);
  SkeletonWriter writer(bytes.size(), static_cast<size_t>(std::clamp(numberOf(info[2]), 1.0, 1e15)));
  Segmentation segmentation;
  int32_t lastEnd = 0;
  for (size_t i = 0; i + 4 <= ranges.size(); i += 4) {
    const int32_t start = ranges[i], origin = ranges[i + 1], end = ranges[i + 2];
    if (start < lastEnd || start > origin || origin > end || static_cast<size_t>(end) > bytes.size()) {
      throw std::invalid_argument("a document is out of bounds or out of order");
    }
    lastEnd = end;
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()) + start, static_cast<size_t>(end - start));
    segment(segmentation, text);
    writer.add(text, static_cast<size_t>(origin - start), static_cast<Heading>(ranges[i + 3]), segmentation);
  }
  auto result = Napi::Object::New(info.Env());
  put(result, "bytes", toBuffer(info.Env(), writer.bytes()));
  put(result, "spans", toTypedArray<int32_t>(info.Env(), writer.spans));
  put(result, "sentenceStarts", toTypedArray<int32_t>(info.Env(), writer.sentenceStarts));
  return result;
}

Napi::Value segmentAtSpaces(const Napi::CallbackInfo& info) {
  return segmentAll(viewOf<uint8_t>(info[0]), info, splitAtSpaces);
}

class SegmenterObject : public StageHolder<SegmenterObject, segmenter::Segmenter> {
 public:
  static Napi::Function define(Napi::Env env) {
    return defineStage(env, "Segmenter", {InstanceMethod<&SegmenterObject::segment>("segment")});
  }

  explicit SegmenterObject(const Napi::CallbackInfo& info) : StageHolder(info) {
    if (claimsShared(info)) return;
    const Weights weights = weightsOf(info[0]);
    load(info.Env(), bytesOf(weights), layoutOf(Fields(info[0])["settings"]), weights.names, weights.tensors,
         inferenceOf(info[1]), segmenter::UserWords(listOf(info[2], stringOf), listOf(info[3], stringOf)));
  }

 private:
  Napi::Value segment(const Napi::CallbackInfo& info) {
    const bool oneSentence = booleanOf(info[3]);
    const auto bytes = viewOf<uint8_t>(info[0]);
    constexpr size_t kBytesPerWord = 5;
    return use(bytes.size() / kBytesPerWord, [&](const auto& segmenter, auto& space) {
      return segmentAll(bytes, info, [&](Segmentation& result, std::string_view text) {
        segmenter.segment(result, text, oneSentence, space);
      });
    });
  }
};

}  // namespace

void exportSegmenter(Napi::Env env, Napi::Object exports) {
  exports.Set("Segmenter", SegmenterObject::define(env));
  exports.Set("segmentAtSpaces", Napi::Function::New<segmentAtSpaces>(env));
}

}  // namespace featherparse::binding
