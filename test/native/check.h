// Just enough of a test runner to cross-compile with no dependency. test/native.test.ts runs each case.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace featherparse::test {

inline std::map<std::string, void (*)()>& cases() {
  static std::map<std::string, void (*)()> all;
  return all;
}

inline void check(bool holds, const char* condition, const char* file, int line) {
  if (!holds) throw std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " + condition);
}

template <class Work>
bool isRefused(Work work) {
  try {
    work();
  } catch (const std::invalid_argument&) {
    return true;
  }
  return false;
}

}  // namespace featherparse::test

#define CHECK(...) ::featherparse::test::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

#define TEST(name)                                                                                     \
  void name();                                                                                         \
  [[maybe_unused]] const bool name##Added = ::featherparse::test::cases().emplace(#name, name).second; \
  void name()
