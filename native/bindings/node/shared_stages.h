#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

namespace featherparse::binding {

/// Passes a loaded stage from one JavaScript thread to others as a number, the ticket. A ticket keeps nothing alive:
/// the stage is freed when the last object that uses it is closed or collected, on whichever thread.
template <class Stage>
class SharedStages {
 public:
  static SharedStages& ofProcess() {
    // Never destroyed, because a worker thread may outlive the static destructors.
    static SharedStages* const stages = new SharedStages;
    return *stages;
  }

  uint32_t offer(const std::shared_ptr<const Stage>& stage) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(stages_, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [ticket, offered] : stages_) {
      if (offered.lock() == stage) return ticket;
    }
    stages_[++lastTicket_] = stage;
    return lastTicket_;
  }

  std::shared_ptr<const Stage> claim(uint32_t ticket) {
    const std::scoped_lock lock(mutex_);
    const auto found = stages_.find(ticket);
    auto stage = found == stages_.end() ? nullptr : found->second.lock();
    if (!stage) throw std::invalid_argument("the shared stage is closed");
    return stage;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<uint32_t, std::weak_ptr<const Stage>> stages_;
  uint32_t lastTicket_ = 0;
};

}  // namespace featherparse::binding
