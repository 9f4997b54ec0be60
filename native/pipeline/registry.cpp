#include "pipeline/registry.h"

#include <algorithm>

#include "stages/bilstm/kind.h"
#include "stages/segmenter/kind.h"
#include "stages/tagger/kind.h"
#include "stages/transition/kind.h"

namespace featherparse {
namespace {

/// WebAssembly does not train, and must not even refer to the code that does.
consteval StageKind inThisBuild(StageKind kind) {
#ifdef __wasm__
  kind.train = nullptr;
#endif
  return kind;
}

}  // namespace

const Registry& knownKinds() {
  static const Registry kinds = {
      inThisBuild(segmenter::kind()),
      inThisBuild(tagger::kind()),
      inThisBuild(transition::kind()),
      inThisBuild(bilstm::kind<bilstm::Decoder::kBiaffine>("biaffine")),
      inThisBuild(bilstm::kind<bilstm::Decoder::kLabelling>("labelling")),
      inThisBuild(bilstm::kind<bilstm::Decoder::kPointer>("pointer")),
  };
  return kinds;
}

const StageKind& kindNamed(std::string_view name, const Registry& registry) {
  const auto found = std::ranges::find_if(registry, [&](const StageKind& kind) { return kind.name == name; });
  if (found == registry.end()) throw std::invalid_argument("unknown kind of stage " + std::string(name));
  return *found;
}

}  // namespace featherparse
