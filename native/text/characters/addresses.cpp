#include "text/characters/addresses.h"

#include <algorithm>
#include <array>

#include "text/characters/spelling.h"
#include "text/characters/unicode.h"

namespace featherparse {
namespace {

/// Endings that make a name a domain without "www." before it. Most country codes are also words, so they count
/// only after one of these or before a path.
constexpr std::array<std::string_view, 12> kCommonDomains = {"com",  "org", "net", "edu", "gov", "mil",
                                                             "info", "biz", "io",  "dev", "co",  "ac"};

bool isAsciiLetter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
bool isAsciiDigit(char byte) { return byte >= '0' && byte <= '9'; }

/// Passes over letters, digits and the `inner` characters, of which no two equal ones may follow each other.
size_t skipName(std::string_view text, size_t at, std::string_view inner) {
  size_t end = at;
  while (at < text.size()) {
    const char byte = text[at];
    if (isAsciiLetter(byte)) {
      end = ++at;
      continue;
    }
    const Kind kind = kindOf(nextPoint(text, at));
    if (kind == Kind::kDigit || kind == Kind::kMark || (isLetter(kind) && kind != Kind::kUnspaced)) {
      end = at;
    } else if (inner.find(byte) == inner.npos || (at < text.size() && text[at] == byte && byte != '_')) {
      break;
    }
  }
  return end;
}

size_t skipPath(std::string_view text, size_t at) {
  size_t end = at, depth = 0;
  while (at < text.size()) {
    const char32_t point = nextPoint(text, at);
    const Kind kind = kindOf(point);
    if (kind <= Kind::kFormat || point == '<' || point == '>' || point == '"') break;
    const bool beforeLetter = at < text.size() && isAsciiLetter(text[at]);
    if (point >= 0x80 && kind > Kind::kDigit && !(point == U'–' && beforeLetter)) break;
    if ((point == ',' || point == ';') && (text.substr(at).starts_with("http") || text.substr(at).starts_with("www.")))
      break;
    if (point == ')' || point == ']' || point == '}') {
      if (depth-- == 0) break;
    } else if (point == '(' || point == '[' || point == '{') {
      depth++;
    }
    if (std::u32string_view(U".,;:!?'*([{|").find(point) == std::u32string_view::npos) end = at;
  }
  return end;
}

size_t skipEmailHost(std::string_view text, size_t at) {
  const size_t end = skipName(text, at, ".-");
  return text.substr(at, end - at).find('.') == text.npos ? 0 : end;
}

bool isDomain(std::string_view name, bool hasPath) {
  const std::string lower = lowercased(name);
  const std::string_view labels = lower, last = labels.substr(labels.rfind('.') + 1);
  if (last.size() < 2 || !std::all_of(last.begin(), last.end(), isAsciiLetter)) return false;
  const auto isCommon = [](std::string_view label) {
    return std::count(kCommonDomains.begin(), kCommonDomains.end(), label) > 0;
  };
  const std::string_view rest = labels.substr(0, labels.size() - last.size() - 1);
  if (labels.starts_with("www.")) return true;
  // In "end.Net" a space is missing after a full stop.
  if (casingOf(name.substr(name.rfind('.') + 1)) == Casing::kTitle) return false;
  if (last.size() == 2 &&
      ((hasPath && rest.size() > 2) || (rest.find('.') != rest.npos && isCommon(rest.substr(rest.rfind('.') + 1)))))
    return true;
  return isCommon(last);
}

/// The end of the longest start of `name` that has an extension. "e.g", "U.S" and "end.Then" have none.
size_t dottedNameEnd(std::string_view name) {
  const size_t dot = name.rfind('.');
  if (dot == name.npos || std::none_of(name.begin(), name.begin() + dot, isAsciiLetter)) return 0;
  const std::string_view extension = name.substr(dot + 1, skipName(name, dot + 1, "_") - dot - 1);
  if (extension.empty() || !isAsciiLetter(extension[0]) || casingOf(extension) == Casing::kTitle) return 0;
  if (std::any_of(extension.begin(), extension.end(), [](char byte) { return byte & 0x80; })) return 0;
  const bool followsWord = dot > 1 && isAsciiLetter(name[dot - 1]) && isAsciiLetter(name[dot - 2]);
  return followsWord || extension.size() > 1 ? dot + 1 + extension.size() : 0;
}

/// The end of a code at the start of `text`. A number with letters after it is none, for those may be its unit.
size_t codeEnd(std::string_view text) {
  const auto isAlphanumeric = [&](size_t at) {
    return at < text.size() && (isAsciiLetter(text[at]) || isAsciiDigit(text[at]));
  };
  bool isCode = false;
  size_t end = 1;
  for (; end < text.size(); end++) {
    const bool inVersion = isCode && text[end] == '.' && isAsciiDigit(text[end - 1]);
    const bool links = isAlphanumeric(end + 1) && (text[end] == '_' || (inVersion && isAsciiDigit(text[end + 1])));
    if (!links && !isAlphanumeric(end)) break;
    isCode |= links || (isAsciiDigit(text[end]) && isAsciiLetter(text[end - 1]));
  }
  return isCode ? end : 0;
}

}  // namespace

size_t findName(std::string_view text, size_t start, bool isFree) {
  // The limit bounds how often a text is read again.
  const std::string_view rest = text.substr(start, 128);
  if (rest.size() < 2 || rest[1] == ' ') return 0;
  const std::string_view tail = rest.substr(1);
  const auto from = [&](size_t length) { return length > 1 ? start + length : 0; };
  if (isAsciiLetter(rest[0]) || isAsciiDigit(rest[0])) {
    if (isFree && tail.starts_with(":\\")) return skipPath(text, start);
    if (isFree && rest[0] >= 'A' && rest[0] <= 'Z' && (tail.starts_with("++") || tail[0] == '#'))
      return from(tail[0] == '#' ? 2 : 3);
    const size_t end = skipName(rest, 0, "._-/\\");
    // Archives of mail shorten addresses like this.
    if (rest.substr(end).starts_with("...@")) return from(skipEmailHost(rest, end + 4));
    return from(std::max(dottedNameEnd(rest.substr(0, end)), codeEnd(rest)));
  }
  if (!isFree) return 0;
  if (rest[0] == '@' || rest[0] == '#') {
    const size_t end = skipName(rest, 1, "_");
    return std::all_of(rest.begin() + 1, rest.begin() + end, isAsciiDigit) ? 0 : from(end);
  }
  if (rest.starts_with("~/") || rest.starts_with("./") || rest.starts_with("../")) return skipPath(text, start);
  if (!isAsciiLetter(tail[0])) return 0;
  if (rest[0] == '/') return skipPath(text, start);
  const std::string_view name = tail.substr(0, skipName(tail, 0, "._-/"));
  return rest[0] == '.' && casingOf(name) != Casing::kTitle ? from(1 + name.size()) : 0;
}

AddressSearch findAddress(std::string_view text, size_t start) {
  const size_t end = skipName(text, start, "._%+-");
  if (text.substr(end).starts_with('\'')) {
    // A local part is at most 64 bytes, which also bounds how often a text is read again.
    const size_t local = skipName(text.substr(0, start + 64), start, "._%+-'");
    if (text.substr(local).starts_with('@')) return {skipEmailHost(text, local + 1), local};
  }
  const std::string_view name = text.substr(start, end - start), rest = text.substr(end);
  const size_t dot = name.rfind('.');
  if (name.empty() || (dot == name.npos && !rest.starts_with(':') && !rest.starts_with('@'))) return {0, end};

  if (rest.starts_with("://")) {
    if (dot != name.npos) return {0, start + dot + 1};
    return {skipPath(text, end), end};
  }
  if (rest.starts_with('@')) return {skipEmailHost(text, end + 1), end};
  if (rest.starts_with(':') && lowercased(name) == "mailto") {
    const size_t local = skipName(text, end + 1, "._%+-");
    return {text.substr(local).starts_with('@') ? skipEmailHost(text, local + 1) : 0, end};
  }
  const bool hasPath = rest.size() > 1 && rest[0] == '/';
  if (dot == name.npos) return {0, end};
  // As in "example.com-based".
  if (const size_t dash = name.find('-', dot); dash != name.npos)
    return {isDomain(name.substr(0, dash), false) ? start + dash : 0, end};
  if (!isDomain(name, hasPath)) return {0, end};
  const bool hasPort = rest.size() > 1 && rest[0] == ':' && isAsciiDigit(rest[1]);
  const bool hasQuery = rest.size() > 1 && (rest[0] == '?' || rest[0] == '#') && rest[1] >= 'a' && rest[1] <= 'z';
  return {rest.starts_with('/') || hasPort || hasQuery ? skipPath(text, end) : end, end};
}

}  // namespace featherparse
