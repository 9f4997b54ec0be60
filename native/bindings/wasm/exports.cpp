// What src/core/wasm/ calls. It writes the arguments where `reserve` says; each function gives its reply's address.
#include <utility>

#include "batch/rows.h"
#include "bindings/byte_loops.h"
#include "bindings/wasm/messages.h"
#include "kernels/dispatch.h"
#include "pipeline/job.h"
#include "pipeline/registry.h"

#define FEATHERPARSE_EXPORT(name) [[clang::export_name(#name)]] const char* name()

namespace featherparse::binding {
namespace {

std::unique_ptr<char[]> request;
size_t requestSize = 0;
std::vector<char> reply;
Room keptRoom;

const char* answer(void (*work)(MessageReader& in, MessageWriter& out)) {
  try {
    MessageReader in({request.get(), requestSize});
    MessageWriter out(reply);
    work(in, out);
  } catch (const std::exception& error) {
    MessageWriter(reply).add(Tag::kError, std::string_view(error.what()));
  }
  request.reset();
  return reply.data();
}

/// JavaScript holds a stage by its address.
Running* stageAt(const Value& address) { return reinterpret_cast<Running*>(address.size()); }

}  // namespace

/// Null if there is no memory left.
[[clang::export_name("reserve")]] char* reserve(size_t size) {
  constexpr size_t kLargeReply = 1 << 20;
  if (reply.size() > kLargeReply) reply = std::vector<char>(kLargeReply);
  request.reset(new (std::nothrow) char[requestSize = size]);
  return request.get();
}

FEATHERPARSE_EXPORT(roles) {
  return answer([](MessageReader&, MessageWriter& out) {
    out.open(Tag::kFields, knownKinds().size());
    for (const StageKind& kind : knownKinds()) out.text(kind.name).text(kind.role);
  });
}

FEATHERPARSE_EXPORT(describe) {
  return answer([](MessageReader& in, MessageWriter& out) {
    const Value stored = in.value();
    const auto list = [&](const std::string& name) { return stored["vocabularies"][name].texts(); };
    const Traits traits = kindNamed(stored["kind"].text()).describe(stored["settings"], list);
    out.open(Tag::kFields, 5).text("needs").number(traits.needs).text("adds").number(traits.adds);
    out.text("maxWords").number(traits.maxWords).text("summary").text(traits.summary);
    out.text("uposRead").open(Tag::kList, traits.uposRead.size());
    for (const std::string& upos : traits.uposRead) out.text(upos);
  });
}

FEATHERPARSE_EXPORT(loadStage) {
  return answer([](MessageReader& in, MessageWriter& out) {
    const Value stored = in.value(), options = in.value();
    // A module's memory never shrinks, so its peak counts.
    request.reset();
    auto running = std::make_unique<Running>(Running::load(kindNamed(stored["kind"].text()), stored, options));
    out.open(Tag::kList, 2).number(running->stage->tableBytes());
    out.number(reinterpret_cast<uintptr_t>(running.release()));
  });
}

FEATHERPARSE_EXPORT(closeStage) {
  return answer([](MessageReader& in, MessageWriter& out) {
    delete stageAt(in.value());
    out.open(Tag::kAbsent, 0);
  });
}

FEATHERPARSE_EXPORT(run) {
  return answer([](MessageReader& in, MessageWriter& out) {
    Room room = std::move(keptRoom);
    in.readInto(room.batch);
    const Value options = in.value(), addresses = in.value();
    request.reset();
    std::vector<Running*> stages;
    for (const Value& address : addresses.list()) stages.push_back(stageAt(address));
    const auto [written, seconds] = runJob(room, stages, options);
    out.open(Tag::kFields, 4).text("seconds").add(Tag::kFloats, seconds);
    out.text("sentences").number(room.batch.sentenceCount()).text("words").number(room.batch.wordCount());
    written ? out.text("bytes").add(Tag::kBytes, *written) : out.text("layers").layers(room.batch);
    if (room.isWorthKeeping()) keptRoom = std::move(room);
  });
}

FEATHERPARSE_EXPORT(mayHaveLemmas) {
  return answer([](MessageReader& in, MessageWriter& out) {
    Batch batch;
    in.readInto(batch);
    const Names lemmas = in.value().texts();
    Running& running = *stageAt(in.value());
    out.add(Tag::kBytes, running.stage->mayHaveLemmas(batch, lemmas, running.sieveScratch));
  });
}

FEATHERPARSE_EXPORT(findRows) {
  return answer([](MessageReader& in, MessageWriter& out) {
    Batch words;
    const std::vector<Line> lines = featherparse::findRows(words, in.bytes(), kWasmKernels);
    out.layers(words, 1).text("rows").add(Tag::kIntegers, lines);
  });
}

FEATHERPARSE_EXPORT(countLineEnds) {
  return answer([](MessageReader& in, MessageWriter& out) { out.number(lineEndsIn(in.bytes())); });
}

FEATHERPARSE_EXPORT(widenHalves) {
  return answer([](MessageReader& in, MessageWriter& out) {
    const std::string_view halves = in.bytes();
    std::vector<float> floats(halves.size() / 2);
    widenEach(floats.data(), halves);
    out.add(Tag::kFloats, floats);
  });
}

}  // namespace featherparse::binding
