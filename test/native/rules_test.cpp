#include "check.h"
#include "stages/segmenter/splitter.h"
#include "stages/segmenter/splitter_trainer.h"
#include "stages/tagger/lemmatiser_trainer.h"

namespace featherparse {
namespace {

using segmenter::Splitter;

Names wordsOf(const Splitter& splitter, std::string_view token) {
  Names words;
  for (const Piece& piece : splitter.split(token).pieces) words.push_back(piece.form);
  return words;
}

TEST(tokensSplitByThemselvesOrByTheirEnds) {
  const Splitter splitter(segmenter::learnSplits({{"del", {"de", "la"}, true},
                                                  {"nos", {"em", "os"}, true},
                                                  {"nos", {"nos"}, false},
                                                  {"balo's", {"balo", "'s"}, true},
                                                  {"doro's", {"doro", "'s"}, true},
                                                  {"keli-se", {"keli", "se"}, true},
                                                  {"miri-se", {"miri", "se"}, true},
                                                  {"wabalo", {"wa", "balo"}, true},
                                                  {"wadoro", {"wa", "doro"}, true}}));
  CHECK(wordsOf(splitter, "Del") == Names{"De", "la"} && wordsOf(splitter, "DEL") == Names{"DE", "LA"});
  CHECK(splitter.split("del").isCertain && !splitter.split("nos").isCertain);
  CHECK(wordsOf(splitter, "McZo\u0301’S") == Names{"McZo\u0301", "’S"});
  CHECK(wordsOf(splitter, "Quibi-se") == Names{"Quibi", "se"});
  CHECK(wordsOf(splitter, "Wazanko") == Names{"Wa", "zanko"});
  CHECK(wordsOf(splitter, "zanko").empty() && wordsOf(splitter, "wa").empty() && wordsOf(splitter, "'s").empty());
}

TEST(aRareSplitOfAPlainWordIsInDoubt) {
  using segmenter::learnSplits;
  const segmenter::SplitExample typo{"wits", {"wit", "s"}, true}, clitic{"it's", {"it", "'s"}, true};
  const Names rules = learnSplits({typo, clitic});
  CHECK(!Splitter(rules).split("wits").isCertain && Splitter(rules).split("it's").isCertain);
  CHECK(Splitter(learnSplits({typo, typo, typo})).split("wits").isCertain);
  // Adapting can take certainty away, and one example does not give it.
  const Splitter adapted(learnSplits({{"it's", {"it's"}, false}, {"were", {"we", "are"}, true}}, rules));
  CHECK(!adapted.split("it's").isCertain && !adapted.split("were").isCertain && wordsOf(adapted, "wits").size() == 2);
}

TEST(lemmasComeFromRulesKnownLemmasAndExceptions) {
  const tagger::LemmaTags past{"1#", "VERB"}, plain{"2#", "VERB"}, name{"3#", "PROPN"};
  NameLists names;
  tagger::learnLemmas(names, {{"walked", past, "walk"},
                              {"Talked", past, "talk"},
                              {"jumped", past, "jump"},
                              {"baked", past, "bake"},
                              {"hoped", past, "hope"},
                              {"went", past, "go"},
                              {"went", past, "go"},
                              {"stroke", plain, "stroke"},
                              {"stroke", plain, "stroke"},
                              {"Oslo", name, "Oslo"},
                              {"McKay", name, "McKay"},
                              {"gemacht", {"4#", "AUX"}, "machen"},
                              {"gelacht", {"4#", "AUX"}, "lachen"}});
  const tagger::Lemmatiser lemmatiser(names);
  CHECK(lemmatiser.lemma("Barked", past) == "bark" && lemmatiser.lemma("stroked", past) == "stroke");
  CHECK(lemmatiser.lemma("WENT", past) == "go");
  CHECK(lemmatiser.lemma("DeWitt", name) == "DeWitt" && lemmatiser.lemma("Zoe\u0308", name) == "Zoë");
  CHECK(lemmatiser.lemma("http://a.org/Walked", past) == "http://a.org/Walked");
  CHECK(lemmatiser.lemma("gesagt", {"4#", "AUX"}) == "sagen");
}

}  // namespace
}  // namespace featherparse
