#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace featherparse {

/// Writes short texts one after another, without the library's calls and branches. It may spoil any of its room.
class Appender {
 public:
  /// It makes the room larger as needed.
  explicit Appender(std::vector<char>& room)
      : room_(room), start_(room.data()), next_(start_), end_(start_ + room.size()) {}

  size_t size() const { return static_cast<size_t>(next_ - start_); }
  std::string_view text() const { return {start_, size()}; }

  void append(char byte) { *take(1) = byte; }
  void append(std::string_view text) {
    if (!text.empty()) std::memcpy(take(text.size()), text.data(), text.size());
  }

  /// For a text that lies in `whole` and is seldom longer than `Usual`. A copy of fixed size has no branch to
  /// mispredict, and what comes next overwrites the excess.
  template <size_t Usual>
  void append(std::string_view text, std::string_view whole) {
    const auto readable = static_cast<size_t>(whole.data() + whole.size() - text.data());
    if (text.size() > Usual || readable < Usual || left() < Usual) return append(text);
    std::memcpy(next_, text.data(), Usual);
    next_ += text.size();
  }

  void appendNumber(uint64_t number) {
    if (number >= 10000 || left() < 4) return appendAnyNumber(number);
    // A digit in each byte, the first lowest. The products divide by 100, and then each half by 10.
    const auto whole = static_cast<uint32_t>(number), hundreds = whole * 5243 >> 19;
    const uint32_t pairs = hundreds | (whole - 100 * hundreds) << 16, tens = pairs * 103 >> 10 & 0x000f000f;
    const uint32_t digits = tens | (pairs - 10 * tens) << 8;
    const int zeros = std::countr_zero(digits | 1u << 24) / 8;
    const uint32_t text = (digits | 0x30303030) >> 8 * zeros;
    char* const at = std::exchange(next_, next_ + 4 - zeros);
    std::memcpy(at, &text, 4);
  }

 private:
  size_t left() const { return static_cast<size_t>(end_ - next_); }
  char* take(size_t size) {
    if (size > left()) grow(size);
    next_ += size;
    return next_ - size;
  }
  // Out of line, so that the usual paths are small enough to inline.
  void appendAnyNumber(uint64_t number);
  void grow(size_t more);

  std::vector<char>& room_;
  char* start_;
  char* next_;
  char* end_;
};

}  // namespace featherparse
