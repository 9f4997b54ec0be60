#include "stages/enhancer/language.h"

#include <algorithm>

namespace featherparse::enhancing {
namespace {

Vocabulary listOf(const std::string& words) {
  const auto pieces = split(words, ' ');
  return Vocabulary(Names(pieces.begin(), pieces.end()));
}

Language english() {
  const std::string anywhere =
      "about after against along_with as as_to at before behind between beyond but for from in inside instead_of into "
      "like of on over past prior_to since than to toward towards under until upon with ";
  const std::string nominalOrAdverbial =
      "as_for as_in as_opposed_to besides by despite due_to during except except_for excluding given in_between out "
      "save through till versus whilst without ";
  const std::string nominalOrAdnominal = "concerning including near regarding ";
  const std::string clausal = "although as_if except_that if once so such_as such_that that though when where whether ";
  return {
      .telltales = listOf("the of and with from that this it you they she he we be have will would can my your"),
      .ofNominals = listOf(
          anywhere + nominalOrAdverbial + nominalOrAdnominal +
          "aboard above according_to across along alongside amid amidst among amongst around as_far_as as_of aside "
          "astride atop barring because_of below beneath beside circa depending_on down following in_case_of minus "
          "next_to notwithstanding off off_of on_board onto opposite out_of outside per post re round sans throughout "
          "thru underneath unlike unto up up_to via within x"),
      .ofAdverbialClauses = listOf(anywhere + nominalOrAdverbial + clausal +
                                   "albeit as_though as_well_as because cause in_case in_order in_that insofar_as lest "
                                   "provided rather_than so_as_to so_that the unless whereas while"),
      .ofNounClauses = listOf(anywhere + nominalOrAdnominal + clausal + "whereby why"),
      .ofConjuncts = listOf("and and_or and_yet as_well_as but et for let_alone minus nor not not_to_mention or plus "
                            "rather_than slash so though yet"),
      .ofNounModifiers = listOf("such_as"),
      .relativisers = listOf("that which who whom whose where when why"),
      .subjectControllers = listOf("promise strike vow"),
      .circumstances = listOf("time day night week month year moment minute second hour morning evening way reason "
                              "place everywhere anywhere somewhere"),
      .hasBareRelatives = true,
  };
}

Language portuguese() {
  const std::string anywhere =
      "a após assim_como até com como conforme contra de desde em exceto fora menos para por quanto quanto_a que sem "
      "sob ";
  const std::string clausal = "ainda_que antes_que de_que mesmo_que para_que uma_vez ";
  return {
      .telltales = listOf("em com ao os um uma ele ela você seu sua ter haver são foi é"),
      .ofNominals = listOf(anywhere + "ante durante em_cima_de em_meio_a entre frente_a mediante perante por_cima_de "
                                      "por_volta_de segundo sobre tal_como via"),
      .ofAdverbialClauses = listOf(anywhere + clausal +
                                   "a_não_ser_que assim_que até_que caso como_se dado_que depois_que desde_que embora "
                                   "enquanto já_que logo_que pois por_mais_que porque quando se segundo sem_que "
                                   "sempre_que tal_como uma_vez_que visto_que"),
      .ofNounClauses = listOf(anywhere + clausal + "entre sobre"),
      .ofConjuncts = listOf("bem_como como e então mas nem ora ou ou_melhor ou_seja quanto que seja senão"),
      .ofNounModifiers = listOf("para_com versus"),
      .relativisers = listOf("que quem qual cujo onde"),
      .subjectControllers = listOf("prometer jurar"),
      .circumstances = Vocabulary(),
  };
}

}  // namespace

const Language& languageNamed(std::string_view code) {
  static const Language kEnglish = english(), kPortuguese = portuguese(), kUnlisted;
  code = code.substr(0, code.find_first_of("-_"));
  return code == "en" ? kEnglish : code == "pt" ? kPortuguese : kUnlisted;
}

const Language& languageOf(BasicTree& tree, size_t firstSentence, size_t endSentence) {
  constexpr size_t kEnoughWords = 500;
  const Language &en = languageNamed("en"), &pt = languageNamed("pt");
  size_t functionWords = 0, ofEnglish = 0, ofPortuguese = 0;
  for (size_t sentence = firstSentence; sentence < endSentence && functionWords < kEnoughWords; sentence++) {
    tree.read(sentence);
    for (int32_t word = 1; word <= tree.length(); word++) {
      if (!(tree[word].is & (kCase | kMark | kCc | kDet | kAux | kCop | kNsubj))) continue;
      const std::string lemma = tree.lemma(word);
      functionWords++;
      ofEnglish += en.telltales.find(lemma) >= 0;
      ofPortuguese += pt.telltales.find(lemma) >= 0 || (lemma == "o" && tree[word].is == kDet);
    }
  }
  if (8 * std::max(ofEnglish, ofPortuguese) <= functionWords) return languageNamed("");
  return ofEnglish > ofPortuguese ? en : pt;
}

}  // namespace featherparse::enhancing
