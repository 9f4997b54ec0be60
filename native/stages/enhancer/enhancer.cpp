#include "stages/enhancer/enhancer.h"

#include "batch/appender.h"
#include "stages/enhancer/graph.h"
#include "stages/enhancer/markers.h"

namespace featherparse {

void addGraphs(Batch& batch, std::string_view language, bool areTreesGiven) {
  using namespace enhancing;
  if (batch.heads.size() != batch.wordCount()) throw std::invalid_argument("enhanced dependencies need trees");
  constexpr size_t kUsualBytes = 12;
  std::vector<char> room(kUsualBytes * batch.wordCount());
  Appender out(room);
  BasicTree tree(batch);
  Graph graph;
  const auto end = [&] { return static_cast<uint32_t>(batch.bytes.size() + out.size()); };
  const Language& common =
      language.empty() && areTreesGiven ? languageOf(tree, 0, batch.sentenceCount()) : languageNamed(language);
  batch.deps.clear();
  batch.deps.reserve(batch.wordCount());
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    const Language& own = language.empty() && !areTreesGiven ? languageOf(tree, sentence, sentence + 1) : common;
    tree.read(sentence);
    graph.build(tree, own);
    for (int32_t word = 1; word <= tree.length(); word++) {
      const uint32_t start = end();
      for (const Edge& edge : graph.edgesTo(word)) {
        if (end() != start) out.append('|');
        out.appendNumber(static_cast<uint32_t>(edge.head));
        out.append(':');
        edge.label.data() == tree[word].label.data() ? out.append<16>(edge.label, batch.bytes) : out.append(edge.label);
        if (!edge.marker) continue;
        const std::string marker = markerAt(tree, own, edge.marker, edge.is);
        if (!marker.empty()) out.append(':');
        out.append(marker);
      }
      batch.deps.push_back({start, end()});
    }
  }
  batch.add(out.text());
}

}  // namespace featherparse
