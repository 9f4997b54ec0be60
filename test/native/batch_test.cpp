#include "check.h"
#include "fixtures.h"

namespace featherparse::test {
namespace {

TEST(aBatchRefusesOffsetsOutOfBounds) {
  const auto refused = [](std::vector<Span> forms, std::vector<uint32_t> starts) {
    Batch batch = emptyBatch();
    addWord(batch, "a", "X", 0, "b");
    batch.forms = std::move(forms);
    batch.sentenceStarts = std::move(starts);
    return isRefused([&] { batch.check(); });
  };
  CHECK(!refused({{0, 8}}, {0, 1}));
  CHECK(refused({{0, 9}}, {0, 1}) && refused({{5, 3}}, {0, 1}) && refused({{~3u, 3}}, {0, 1}));
  CHECK(refused({}, {0}) && refused({{0, 1}, {0, 1}}, {0, 2}));
  CHECK(refused({{0, 8}}, {0, 2}) && refused({{0, 8}}, {0, 0, 1}) && refused({{0, 8}}, {}));
}

}  // namespace
}  // namespace featherparse::test
