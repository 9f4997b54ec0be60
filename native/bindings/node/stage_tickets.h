#pragma once

#include <mutex>
#include <unordered_map>

#include "pipeline/pipeline.h"

namespace featherparse::binding {

/// Passes a loaded stage from one JavaScript thread to others as a number, the ticket. A ticket keeps nothing alive:
/// the stage is freed when the last object that uses it is closed or collected, on whichever thread.
class StageTickets {
 public:
  static StageTickets& ofProcess() {
    // Never destroyed, because a worker thread may outlive the static destructors.
    static StageTickets* const tickets = new StageTickets;
    return *tickets;
  }

  uint32_t offer(const Running& running) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(offers_, [](const auto& entry) { return entry.second.stage.expired(); });
    for (const auto& [ticket, offered] : offers_) {
      if (offered.stage.lock() == running.stage) return ticket;
    }
    offers_[++lastTicket_] = {running.stage, running.adds};
    return lastTicket_;
  }

  Running claim(uint32_t ticket) {
    const std::scoped_lock lock(mutex_);
    const auto found = offers_.find(ticket);
    auto stage = found == offers_.end() ? nullptr : found->second.stage.lock();
    if (!stage) throw std::invalid_argument("the shared stage is closed");
    return {std::move(stage), found->second.adds};
  }

 private:
  struct Offer {
    std::weak_ptr<const Stage> stage;
    Layers adds;
  };

  std::mutex mutex_;
  std::unordered_map<uint32_t, Offer> offers_;
  uint32_t lastTicket_ = 0;
};

}  // namespace featherparse::binding
