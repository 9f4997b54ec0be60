#include "batch/column.h"
#include "check.h"
#include "nn/core/random.h"
#include "stages/segmenter/splitter.h"
#include "stages/segmenter/splitter_trainer.h"
#include "stages/segmenter/unspaced_words.h"
#include "stages/tagger/lemmatiser_trainer.h"

namespace featherparse {
namespace {

using segmenter::Splitter;

Names wordsOf(const Splitter& splitter, std::string_view token) {
  Names words;
  for (const Piece& piece : splitter.split(token).pieces) words.push_back(piece.form);
  return words;
}

/// Each line is a token, and its words if it has several.
std::vector<segmenter::SplitExample> examplesOf(const Names& lines) {
  std::vector<segmenter::SplitExample> examples;
  for (const std::string& line : lines) {
    const auto parts = split(line, ' ');
    examples.push_back(
        {std::string(parts[0]), Names(parts.begin() + (parts.size() > 1), parts.end()), parts.size() > 1});
  }
  return examples;
}

Names splitRulesOf(const Names& lines, const Names& known = {}) {
  return segmenter::learnSplits(examplesOf(lines), known);
}

TEST(tokensSplitByThemselvesOrByTheirEnds) {
  const Splitter splitter(
      splitRulesOf({"del de la", "del de la", "nos em os", "nos em os", "nos em os", "nos em os", "nos",
                    "balo's balo 's", "doro's doro 's", "keli-se keli se", "mira-se mira se", "wabalo wa balo",
                    "wadori wa dori", "wafena wa fena", "wagimu wa gimu", "wahule wa hule"}));
  CHECK(wordsOf(splitter, "Del") == Names{"De", "la"} && wordsOf(splitter, "DEL") == Names{"DE", "LA"});
  CHECK(splitter.split("del").isCertain && !splitter.split("nos").isCertain && wordsOf(splitter, "nos").size() == 2);
  CHECK(wordsOf(splitter, "McZo\u0301’S") == Names{"McZo\u0301", "’S"});
  CHECK(wordsOf(splitter, "Quibo-se") == Names{"Quibo", "se"});
  CHECK(wordsOf(splitter, "Wazanko") == Names{"Wa", "zanko"});
  CHECK(wordsOf(splitter, "zanko").empty() && wordsOf(splitter, "wa").empty() && wordsOf(splitter, "'s").empty());
}

TEST(aRareSplitOfAPlainWordIsNoRule) {
  const Names rules = splitRulesOf({"wits wit s", "wits wit s", "it's it 's", "it's it 's", "zum zu dem", "consigo",
                                    "consigo com si", "consigo com si"});
  for (const char* token : {"wits", "zum", "consigo"}) CHECK(wordsOf(Splitter(rules), token).empty());
  CHECK(Splitter(rules).split("it's").isCertain);
  CHECK(Splitter(splitRulesOf(Names(4, "wits wit s"))).split("wits").isCertain);
  // Adapting can take certainty away, and two examples do not give it.
  const Splitter adapted(splitRulesOf({"it's", "were we are", "were we are"}, rules));
  CHECK(!adapted.split("it's").isCertain && wordsOf(adapted, "it's").size() == 2 && !adapted.split("were").isCertain);
}

TEST(anEndingThatOftenErrsNeedsAKnownStem) {
  const segmenter::WordClasses known({"do is was"});
  const auto examples = examplesOf({"dont do nt", "isnt is nt", "want", "hint", "front", "plant", "count"});
  const Splitter splitter(segmenter::learnSplits(examples, {}, known));
  CHECK(splitter.split("wasnt", known).pieces.size() == 2 && splitter.split("learnt", known).pieces.empty());
}

TEST(anEndingWithNoExceptionNeedsFewExamples) {
  const Splitter splitter(splitRulesOf({"mirarle mirar le", "contarle contar le", "calle", "baile", "doble", "cable",
                                        "thats that s", "whats what s", "cats"}));
  CHECK(wordsOf(splitter, "preguntarle") == Names{"preguntar", "le"});
  CHECK(wordsOf(splitter, "valle").empty() && wordsOf(splitter, "chats").empty());
}

TEST(aStemTeachesNoRuleForItsStart) {
  const segmenter::WordClasses known({"le se on"});
  const auto examples = examplesOf({"mirarle mirar le", "mirarse mirar se"});
  CHECK(Splitter(segmenter::learnSplits(examples, {}, known)).split("miraron", known).pieces.empty());
}

const Names kInfinitives = {"darlo dar lo", "mirarlo mirar lo", "verlo ver lo", "dadlo dad lo", "hazlo haz lo"};

TEST(givenEndingsReplaceTheLearnedOnesOfTheirWord) {
  CHECK(wordsOf(Splitter(splitRulesOf(kInfinitives)), "regalo") == Names{"rega", "lo"});
  const Splitter splitter(segmenter::withGiven({segmenter::givenRule("*arlo *ar lo")}, splitRulesOf(kInfinitives)));
  CHECK(wordsOf(splitter, "regalo").empty() && wordsOf(splitter, "tomarlo") == Names{"tomar", "lo"});
}

TEST(aWordThatIsCommonerThanItsStemStaysWhole) {
  const Names ranked = {"lo", "tomar", "regalo", "tomarlo", "rega", "estilo"};
  const Splitter splitter(
      segmenter::withCommonWordsWhole(splitRulesOf(kInfinitives), ranked, segmenter::WordClasses()));
  CHECK(wordsOf(splitter, "regalo").empty() && wordsOf(splitter, "estilo").empty());
  CHECK(wordsOf(splitter, "tomarlo") == Names{"tomar", "lo"});
}

TEST(contractionsTeachNoRuleForTheirStart) {
  const segmenter::WordClasses known({"ele ela isso isto esse aves"});
  const auto examples = examplesOf({"nele em ele", "nela em ela", "nisso em isso", "nisto em isto", "nesse em esse"});
  CHECK(Splitter(segmenter::learnSplits(examples, {}, known)).split("naves", known).pieces.empty());
}

TEST(aGivenRuleCanTakeAWordOutOfTheMiddle) {
  const Splitter splitter({segmenter::givenRule("*r-lhe-ei *rei lhe"), segmenter::givenRule("gonna gon na")});
  CHECK(wordsOf(splitter, "Enviar-lhe-ei") == Names{"Enviarei", "lhe"} && splitter.split("gonna").isCertain);
}

template <class Model>
bool isRefused(const Names& names) {
  try {
    const Model model(names);
  } catch (const std::invalid_argument&) {
    return true;
  }
  return false;
}

TEST(cliticsComeOffBothEndsOfAWord) {
  const Names stems = {"kitab", "bayt", "qalam", "dars", "nahr", "jabal", "sawt", "tarik", "malik", "rajul"};
  Names lines;
  for (const std::string& stem : stems) {
    const Names own = {stem,
                       "wa" + stem + " wa " + stem,
                       "bi" + stem + " bi " + stem,
                       stem + "hu " + stem + " hu",
                       "wa" + stem + "hu wa " + stem + " hu",
                       "walad",
                       "bilad",
                       "nahu"};
    for (int i = 0; i < 3; i++) lines.insert(lines.end(), own.begin(), own.end());
  }
  const segmenter::WordClasses known(
      {"kitab bayt qalam dars nahr jabal sawt tarik malik rajul walad bilad nahu zaman wazir"});
  const Splitter splitter({}, segmenter::Clitics::learn(examplesOf(lines), known));
  const auto words = [&](std::string_view token) {
    Names forms;
    for (const Piece& piece : splitter.split(token, known).pieces) forms.push_back(piece.form);
    return forms;
  };
  CHECK(words("Wazamanhu") == Names{"Wa", "zaman", "hu"} && words("biwazir") == Names{"bi", "wazir"});
  CHECK(words("wa\u064ezaman") == Names{"wa\u064e", "zaman"});
  CHECK(words("wazir").empty() && words("walad").empty() && words("wa").empty());
  CHECK(segmenter::Clitics::learn(examplesOf(Names(40, "mirarle mirar le")), known).empty());
  CHECK(isRefused<segmenter::Clitics>({"tokens", "PPP", "wa", "hu"}));
}

TEST(aWordListGivesItsLikeliestPath) {
  using segmenter::UnspacedWords;
  const UnspacedWords words({"6 0 研究 生命", "12 1 研究生", "9 1 命"});
  const auto listingsOf = [&](const Names& atoms, size_t spaced = 99) {
    std::vector<segmenter::Letter> letters;
    for (const std::string& atom : atoms) letters.push_back({UnspacedWords::idOf(atom), letters.size() == spaced});
    std::vector<segmenter::Listing> listings;
    std::vector<UnspacedWords::Border> borders;
    words.find(listings, letters, borders);
    return listings;
  };
  const auto both = listingsOf({"研", "究", "生", "命"}), student = listingsOf({"研", "究", "生", "x"});
  CHECK(both[0].place == both[2].place && both[1].place == both[3].place && both[0].place != both[1].place);
  CHECK(student[0].place != both[0].place && student[0].tag == both[0].tag + 1 && student[3].place == 1);
  // "研究生" goes on over the end of "研究", unless a space cuts it.
  CHECK(both[1].matches != listingsOf({"研", "究", "生", "命"}, 1)[1].matches);
  for (const char* name : {"", "6", "0 0 命", "6 201 命", "6 0 \x80\x80"}) CHECK(isRefused<UnspacedWords>({name}));
}

TEST(turkishPairsItsOwnCapitals) {
  CHECK(formKey("IŞIK", Spelling::kTurkic) == folded("ışık") && formKey("IŞIK", Spelling::kFolded) == folded("işik"));
  for (const char* form : {"İşte", "I\u0307şte"}) CHECK(formKey(form, Spelling::kTurkic) == folded("işte"));
  const tagger::LemmaTags noun{"1#", "NOUN"}, name{"2#", "PROPN"};
  NameLists names = {{kTurkicList, kTurkicLetters}};
  tagger::learnLemmas(names, {{"Evler", noun, "ev"},
                              {"Göller", noun, "göl"},
                              {"Diller", noun, "dil"},
                              {"Ziller", noun, "zil"},
                              {"ankara", name, "Ankara"},
                              {"Isparta", name, "Isparta"}});
  const tagger::Lemmatiser lemmatiser(names);
  CHECK(lemmatiser.lemma("Işık", noun) == "ışık" && lemmatiser.lemma("İşler", noun) == "iş");
  CHECK(lemmatiser.lemma("izmir", name) == "İzmir" && lemmatiser.lemma("Irak", name) == "Irak");
}

TEST(anUnseenFormGetsTheVowelsOfItsLemma) {
  const tagger::LemmaTags noun{"1#", "NOUN"};
  NameLists names;
  tagger::learnLemmas(names, {{"الباب", noun, "بَاب"},
                              {"القلم", noun, "قَلَم"},
                              {"النهر", noun, "نَهر"},
                              {"جبل", noun, "جَبَل"},
                              {"جبل", noun, "جَبَل"}});
  const tagger::Lemmatiser lemmatiser(names);
  CHECK(lemmatiser.lemma("الجبل", noun) == "جَبَل" && lemmatiser.lemma("الشمس", noun) == "شمس");
}

TEST(aShortKoreanStemTeachesItsEnding) {
  const tagger::LemmaTags noun{"1#", "NOUN"};
  NameLists names;
  tagger::learnLemmas(names, {{"꽃에서", noun, "꽃+에서"}, {"집에서", noun, "집+에서"}, {"산에서", noun, "산+에서"}});
  CHECK(tagger::Lemmatiser(names).lemma("강에서", noun) == "강+에서");
}

TEST(lemmasComeFromRulesKnownLemmasAndExceptions) {
  const tagger::LemmaTags past{"1#", "VERB"}, plain{"2#", "VERB"}, name{"3#", "PROPN"};
  NameLists names;
  tagger::learnLemmas(names, {{"walked", past, "walk"},
                              {"Talked", past, "talk"},
                              {"jumped", past, "jump"},
                              {"baked", past, "bake"},
                              {"hoped", past, "hope"},
                              {"dined", past, "dine"},
                              {"went", past, "go"},
                              {"went", past, "go"},
                              {"stroke", plain, "stroke"},
                              {"stroke", plain, "stroke"},
                              {"Oslo", name, "Oslo"},
                              {"McKay", name, "McKay"},
                              {"gemacht", {"4#", "AUX"}, "machen"},
                              {"gefragt", {"4#", "AUX"}, "fragen"},
                              {"gelacht", {"4#", "AUX"}, "lachen"}});
  const tagger::Lemmatiser lemmatiser(names);
  CHECK(lemmatiser.lemma("Barked", past) == "bark" && lemmatiser.lemma("stroked", past) == "stroke");
  CHECK(lemmatiser.lemma("WENT", past) == "go");
  CHECK(lemmatiser.lemma("DeWitt", name) == "DeWitt" && lemmatiser.lemma("Zoe\u0308", name) == "Zoë");
  CHECK(lemmatiser.lemma("http://a.org/Walked", past) == "http://a.org/Walked");
  CHECK(lemmatiser.lemma("gesagt", {"4#", "AUX"}) == "sagen");
}

TEST(aWrongTagStillGivesAKnownLemma) {
  const tagger::LemmaTags future{"1#", "VERB"}, infinitive{"2#", "VERB"};
  NameLists names;
  tagger::learnLemmas(names, {{"comerá", future, "comer"},
                              {"abrirá", future, "abrir"},
                              {"falará", future, "falar"},
                              {"lavá", infinitive, "lavar"},
                              {"pintá", infinitive, "pintar"},
                              {"jogá", infinitive, "jogar"},
                              {"tirar", infinitive, "tirar"},
                              {"tirar", infinitive, "tirar"}});
  const tagger::Lemmatiser lemmatiser(names);
  CHECK(lemmatiser.lemma("tirá", future) == "tirar" && lemmatiser.lemma("beberá", future) == "beber");
}

TEST(aDamagedLexiconGivesFewAnswersAndAllOfThemFitAColumn) {
  Random random(1);
  size_t found = 0;
  for (int round = 0; round < 20'000; round++) {
    constexpr std::string_view kBytes = "aab]]^_`cdefg#$\x7f\x7f\x7f|\xc3\xa9\xff";
    std::string part(1 + random.bits() % 40, ' ');
    for (char& byte : part) byte = kBytes[random.bits() % kBytes.size()];
    const Lexicon lexicon(NameLists{{"lexicon", {part}}});
    for (const char* form : {"", "a", "ab", "é"}) {
      const auto analyses = lexicon.analyses(form);
      found += analyses.size();
      CHECK(analyses.size() <= 256);
      for (const auto& one : analyses) CHECK(fitsColumn(one.lemma) && one.upos().size() < one.tag.size());
    }
  }
  CHECK(found > 0);
}

}  // namespace
}  // namespace featherparse
