#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>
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
    if (number < 100 && left() >= 2) {
      const auto tens = static_cast<char>(number / 10), ones = static_cast<char>(number % 10);
      next_[0] = static_cast<char>('0' + tens);
      next_ += tens > 0;
      *next_++ = static_cast<char>('0' + ones);
      return;
    }
    char digits[20];
    append({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
  }

 private:
  size_t left() const { return static_cast<size_t>(end_ - next_); }
  char* take(size_t size) {
    if (size > left()) grow(size);
    next_ += size;
    return next_ - size;
  }
  void grow(size_t more) {
    const size_t used = size();
    room_.resize(used + more + used / 2);
    start_ = room_.data();
    next_ = start_ + used;
    end_ = start_ + room_.size();
  }

  std::vector<char>& room_;
  char* start_;
  char* next_;
  char* end_;
};

}  // namespace featherparse
