#include "batch/appender.h"

#include <string>

#include "check.h"
#include "nn/core/random.h"

namespace featherparse {
namespace {

void appendAtRandom(Appender& out, std::string& plain, uint64_t seed) {
  const std::string_view whole = "the quick brown fox jumps over the lazy dog";
  Random random(seed);
  for (size_t left = random.below(40); left > 0; left--) {
    const std::string_view text = whole.substr(random.below(whole.size()), random.below(20));
    const uint64_t number = ~uint64_t{0} >> random.below(64);
    out.append<16>(text, whole);
    out.appendNumber(number);
    out.append(text);
    out.append('.');
    plain += std::string(text) + std::to_string(number) + std::string(text) + '.';
  }
}

TEST(appenderWritesEverySmallNumber) {
  std::vector<char> room(8);
  for (uint64_t number = 0; number <= 10001; number++) {
    Appender out(room);
    out.appendNumber(number);
    CHECK(out.text() == std::to_string(number));
  }
}

TEST(appenderMatchesAStringWhetherItGrowsOrFitsExactly) {
  for (uint64_t seed = 0; seed < 200; seed++) {
    std::vector<char> room;
    std::string plain, again;
    Appender growing(room);
    appendAtRandom(growing, plain, seed);
    CHECK(growing.text() == plain);

    std::vector<char> exact(plain.size());
    Appender fixed(exact);
    appendAtRandom(fixed, again, seed);
    CHECK(fixed.text() == plain && exact.size() == plain.size());
    fixed.append('.');
    CHECK(fixed.text() == plain + '.');
  }
}

}  // namespace
}  // namespace featherparse
