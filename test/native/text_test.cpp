#include <algorithm>

#include "check.h"
#include "nn/core/random.h"
#include "text/characters/atoms.h"
#include "text/characters/spelling.h"
#include "text/characters/unicode.h"
#include "text/forms.h"
#include "text/tags.h"

namespace featherparse {
namespace {

TEST(foldingJoinsSpellingsOfOneWord) {
  CHECK(folded("Don’T") == "don't");
  CHECK(folded("CAFÉ") == folded("cafe\u0301") && folded("café") != "cafe");
  CHECK(folded("Việt") == folded("viê\u0323t") && folded("Việt") == folded("vie\u0323\u0302t"));
  CHECK(folded("한") == "\u1112\u1161\u11ab");
  CHECK(folded("ΑΒ") == "αβ");
  CHECK(folded("19\u00a0٣") == "00 0");
  CHECK(folded("no\u00adte\u2060") == "note");
}

TEST(plainTextIsComposedAndKeepsItsCase) {
  CHECK(plain("Cafe\u0301’s\u00a019") == "Café's 19" && plain("Vie\u0323\u0302t") == "Việt");
  CHECK(plain("\u1112\u1161\u11ab") == "한" && plain("pen\ufeffcil") == "pencil" && plain("❤\ufe0f") == "❤\ufe0f");
  CHECK(capitalised("élan") == "Élan" && uppercased("água") == "ÁGUA");
  CHECK(casingOf("A") == Casing::kTitle && casingOf("U.S.") == Casing::kUpper && casingOf("iPod") == Casing::kMixed);
}

TEST(shapesCutRuns) {
  CHECK(shapeOf("Élephant") == "Xxxxx" && shapeOf("E\u0301l") == "Xx" && shapeOf("12,500") == "dd,ddd");
  CHECK(shapeOf("don’t") == "xxx'x" && shapeOf("well-known-1234567") == "xxxxdddd");
}

TEST(affixesCountCodePoints) {
  CHECK(firstPoints("é語🦩x", 3) == "é語🦩" && lastPoints("xé語🦩", 3) == "é語🦩");
  CHECK(firstPoints("ab", 5) == "ab" && lastPoints("ab", 5) == "ab");
}

TEST(hashIgnoresWhatFollowsTheText) {
  const std::string text = "the quick brown fox jumps over it";
  for (size_t size = 0; size < 24; size++) {
    const std::string_view part(text.data(), size);
    CHECK(hashOf(part, text.size()) == hashOf(std::string(part)));
    CHECK(hashOf(part) != hashOf({text.data(), size + 1}));
  }
}

TEST(plainWordsAreTheAtomsThatTheSlowWayFinds) {
  const std::string_view parts[] = {"a", "Z", "zebra", "Alphabetic", " ",      " ",    "@", "[",
                                    "`", "{", "1",     "é",          "\u0301", "\x7f", "\n"};
  Random random(1);
  std::vector<Atom> fast, slow;
  for (int round = 0; round < 2000; round++) {
    // A no-break space is as wide a gap, and never takes the fast path.
    std::string text, twin;
    for (size_t left = random.below(20); left > 0; left--) {
      const std::string_view part = parts[random.below(std::size(parts))];
      text += part;
      twin += part == " " ? "\u00a0" : part;
    }
    findAtoms(fast, text);
    findAtoms(slow, twin);
    CHECK(std::ranges::equal(fast, slow, [&](const Atom& a, const Atom& b) {
      return a.in(text) == b.in(twin) && a.gap == b.gap && a.isAddress == b.isAddress;
    }));
  }
}

TEST(exactFormsFallBackAsParsitoDoes) {
  const Forms forms(Spelling::kExact, {"NATO", "Nato", "nato", "paris", "7"});
  const auto nameFor = [&](const char* form) { return forms.vocabulary().name(forms.symbol(form)); };
  CHECK(nameFor("NATO") == "NATO" && nameFor("NAto") == "Nato" && nameFor("nATO") == "nato");
  CHECK(nameFor("Paris") == "paris" && nameFor("7,500") == "7");
  CHECK(forms.symbol("7th") == kUnknownSymbol);
}

TEST(foldedFormsFallBackOnTheLongestSuffix) {
  const Forms forms(Spelling::kFolded, {"sing", "\tg", "\ting"});
  CHECK(forms.symbol("SING") == 3 && forms.symbol("dog") == 4 && forms.symbol("Rowing") == 5);
  CHECK(forms.symbol("cat") == kUnknownSymbol && forms.symbol("") == kUnknownSymbol);
}

TEST(anUnseenTagGetsItsNearestRelative) {
  const Tags tags({"NOUN\tCase=Nom|Number=Sing", "NOUN\tCase=Acc|Number=Plur", "VERB\tNumber=Plur", "NOUN\t_"});
  CHECK(tags.symbol("NOUN", "Case=Acc|Gender=Fem|Number=Plur") == 4);
  CHECK(tags.symbol("NOUN", "Number=Sing|Case=Nom") == 3);
  CHECK(tags.symbol("NOUN", "Fur=Thick") == 6);
  CHECK(tags.symbol("NO", "_") == kUnknownSymbol);
}

}  // namespace
}  // namespace featherparse
