#include "text/memo.h"

#include "check.h"
#include "text/hash.h"

namespace featherparse {
namespace {

TEST(memoComputesEachAnswerOnce) {
  Memo<uint64_t> memo;
  std::vector<uint64_t> hashes;
  for (uint64_t i = 0; i < 20000; i++) hashes.push_back(mixHash(0, i % 5000));
  size_t computed = 0, right = 0;
  memo.getEach(
      hashes, [&](size_t i) { return computed++, hashes[i]; },
      [&](size_t i, uint64_t answer) { right += answer == hashes[i]; });
  CHECK(computed == 5000 && right == hashes.size());
}

TEST(memoStaysRightWhenFullOrCrowded) {
  Memo<uint64_t> memo;
  size_t wrong = 0;
  for (uint64_t i = 0; i < 3 * memo.kCapacity; i++) {
    // The second kind all want the same slot.
    for (const uint64_t hash : {mixHash(0, i / 2), (i % 50) << 32})
      wrong += memo.get(hash, [&] { return ~hash; }) != ~hash;
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace featherparse
