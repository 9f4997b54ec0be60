#include "batch/appender.h"

#include <charconv>

namespace featherparse {

void Appender::appendAnyNumber(uint64_t number) {
  char digits[20];
  append({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
}

void Appender::grow(size_t more) {
  const size_t used = size();
  room_.resize(used + more + used / 2);
  start_ = room_.data();
  next_ = start_ + used;
  end_ = start_ + room_.size();
}

}  // namespace featherparse
