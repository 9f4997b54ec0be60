#include "nn/core/team.h"

#include <system_error>
#include <utility>

#include "kernels/dispatch.h"

namespace featherparse {

Team::Team(size_t threads) {
  workers_.reserve(threads);
  try {
    while (size() < threads) workers_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    // Results do not depend on the number of threads.
    return;
  }
}

Team::~Team() {
  {
    const std::lock_guard lock(mutex_);
    task_ = nullptr;
    round_++;
  }
  changed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

template <class Condition>
void Team::await(Condition holds) {
  // Most waits are shorter than waking a sleeping thread takes.
  constexpr int kSpins = 2000;
  for (int spin = 0; spin < kSpins; spin++) {
    if (holds()) return;
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, holds);
}

void Team::each(size_t count, const std::function<void(size_t)>& task) {
  if (workers_.empty() || count < 2) {
    for (size_t i = 0; i < count; i++) task(i);
    return;
  }
  {
    const std::lock_guard lock(mutex_);
    task_ = &task;
    count_ = count;
    next_ = 0;
    busy_ = workers_.size();
    round_++;
  }
  changed_.notify_all();
  takeTasks();
  await([this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::serve() {
  const FlushDenormals flushing;
  for (size_t served = 0;; served++) {
    await([&] { return round_ != served; });
    if (!task_) return;
    takeTasks();
    const std::lock_guard lock(mutex_);
    if (--busy_ == 0) changed_.notify_all();
  }
}

void Team::takeTasks() {
  try {
    for (size_t i = next_++; i < count_; i = next_++) (*task_)(i);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
  }
}

}  // namespace featherparse
