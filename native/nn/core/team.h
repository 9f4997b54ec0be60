#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace featherparse {

/// Threads that share out numbered tasks. The caller is one of them.
class Team {
 public:
  /// It has fewer threads if the system refuses some.
  explicit Team(size_t threads);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  size_t size() const { return workers_.size() + 1; }
  /// Runs the tasks from 0 to `count`, and rethrows an exception from any. A task must not call this.
  void each(size_t count, const std::function<void(size_t)>& task);

 private:
  void serve();
  void takeTasks();
  template <class Condition>
  void await(Condition holds);

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(size_t)>* task_ = nullptr;
  size_t count_ = 0;
  std::exception_ptr failure_;
  std::atomic<size_t> next_ = 0;
  std::atomic<size_t> round_ = 0;
  std::atomic<size_t> busy_ = 0;
  std::vector<std::thread> workers_;
};

}  // namespace featherparse
