#include "stages/segmenter/unspaced_words.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <stdexcept>

#include "text/characters/atoms.h"
#include "text/characters/spelling.h"
#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

/// A letter that the list lacks costs about as much as its rarest words.
constexpr uint8_t kUnlistedCost = 18, kCommonCost = 10, kRareCost = 14;
constexpr uint8_t kMostCost = 40, kMostTag = 200, kFirstTag = 2;

uint32_t letterId(std::string_view composedAtom) { return static_cast<uint32_t>(hashOf(composedAtom)) | 1; }

uint8_t listedNumber(std::string_view text, uint8_t least, uint8_t most) {
  uint8_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
    throw std::invalid_argument("a list of unspaced words is malformed");
  return value;
}

/// One of 15. The letters in the middle of a long word are alike.
size_t placeInWord(size_t index, size_t length) {
  if (length <= 4) return length * (length - 1) / 2 + index;
  return 10 + (index < 2 ? index : index + 2 < length ? 2 : 5 + index - length);
}

/// One of 4.
size_t matchClass(size_t length) { return std::clamp<size_t>(length, 1, 4) - 1; }

}  // namespace

UnspacedWords::UnspacedWords(const Names& names) {
  if (names.empty()) return;
  // Each letter adds at most one entry, so a slot is always free.
  size_t points = 0;
  for (const std::string& name : names) points += pointCount(name) - static_cast<size_t>(std::ranges::count(name, ' '));
  entries_.resize(std::bit_ceil(points + points / 4 + 1));
  for (const std::string& name : names) {
    const auto parts = split(name, ' ');
    const uint8_t cost = listedNumber(parts[0], 1, kMostCost);
    const auto tag = static_cast<uint8_t>(kFirstTag + listedNumber(parts.size() > 1 ? parts[1] : "", 0, kMostTag));
    tagSymbols_ = std::max<size_t>(tagSymbols_, tag + 1);
    for (const std::string_view word : std::span(parts).subspan(2)) add(word, cost, tag);
  }
}

uint32_t UnspacedWords::idOf(std::string_view atom) {
  size_t at = 0;
  return kindOf(nextPoint(atom, at)) == Kind::kUnspaced ? letterId(plain(atom)) : 0;
}

size_t UnspacedWords::slotFor(uint64_t hash) const {
  const size_t mask = entries_.size() - 1;
  size_t slot = hash & mask;
  while (entries_[slot].check != 0 && entries_[slot].check != checkOf(hash)) slot = (slot + 1) & mask;
  return slot;
}

void UnspacedWords::add(std::string_view word, uint8_t cost, uint8_t tag) {
  uint64_t hash = 0;
  for (size_t at = 0, end; at < word.size(); at = end) {
    if (isContinuation(word[at])) throw std::invalid_argument("an unspaced word is not UTF-8");
    end = clusterEnd(word, at);
    hash = mixHash(hash, letterId(word.substr(at, end - at)));
    Entry& entry = entries_[slotFor(hash)];
    entry.check = checkOf(hash);
    if (end < word.size()) {
      entry.goesOn = true;
    } else if (entry.cost == 0 || cost < entry.cost) {
      entry.cost = cost;
      entry.tag = tag;
    }
  }
}

void UnspacedWords::find(std::vector<Listing>& result, std::span<const Letter> letters,
                         std::vector<Border>& borders) const {
  borders.assign(letters.size() + 1, {});
  for (size_t first = 0; first < letters.size(); first++) {
    const auto offer = [&](uint8_t length, uint8_t cost, uint8_t tag) {
      Border& end = borders[first + length];
      const uint64_t total = borders[first].total + cost;
      if (end.length != 0 && end.total <= total) return;
      end.total = total;
      end.length = length;
      end.cost = cost;
      end.tag = tag;
    };
    offer(1, kUnlistedCost, 1);
    uint64_t hash = 0;
    const size_t most = std::min(kMaxLetters, letters.size() - first);
    for (uint8_t length = 1; length <= most && letters[first + length - 1].id != 0; length++) {
      const Letter last = letters[first + length - 1];
      hash = mixHash(hash, last.id);
      const Entry entry = entries_[slotFor(hash)];
      if (entry.cost != 0) {
        offer(length, entry.cost, entry.tag);
        borders[first].starting = length;
        borders[first + length].ending = std::max(borders[first + length].ending, length);
        for (size_t i = first + 1; i < first + length; i++) borders[i].crossing = std::max(borders[i].crossing, length);
      }
      if (!entry.goesOn || last.spaced) break;
    }
  }

  result.assign(letters.size(), {});
  for (size_t end = letters.size(); end > 0; end -= borders[end].length) {
    const Border& word = borders[end];
    const size_t rarity = (word.cost >= kCommonCost) + (word.cost >= kRareCost);
    for (size_t index = 0, i = end - word.length; i < end; index++, i++) {
      const Border& after = borders[i + 1];
      if (letters[i].id != 0) result[i].place = static_cast<uint8_t>(2 + 3 * placeInWord(index, word.length) + rarity);
      result[i].tag = word.tag;
      result[i].matches = static_cast<uint8_t>(1 + 16 * matchClass(after.ending) + 4 * matchClass(after.starting) +
                                               matchClass(after.crossing));
    }
  }
}

}  // namespace featherparse::segmenter
