#include "nn/core/team.h"

#include <chrono>

#include "check.h"
#include "kernels/dispatch.h"
#include "nn/sequence/products/compute.h"

namespace featherparse {
namespace {

TEST(teamRunsEachTaskOnce) {
  for (const size_t threads : {0, 1, 2, 5}) {
    Team team(threads);
    CHECK(team.size() == std::max<size_t>(threads, 1));
    for (size_t count = 0; count < 40; count++) {
      std::vector<int> runs(count);
      team.each(count, [&](size_t i) { runs[i]++; });
      CHECK(runs == std::vector<int>(count, 1));
    }
  }
}

TEST(teamWakesSleepingThreadsAndWaitsForThem) {
  Team team(3);
  for (int round = 0; round < 3; round++) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    std::atomic<int> arrived = 0, finished = 0;
    // No task ends before all have begun, so each needs a thread of its own.
    team.each(3, [&, caller = std::this_thread::get_id()](size_t) {
      for (arrived++; arrived < 3;) std::this_thread::yield();
      if (std::this_thread::get_id() != caller) std::this_thread::sleep_for(std::chrono::milliseconds(20));
      finished++;
    });
    CHECK(finished == 3);
  }
}

TEST(teamPassesOnAFailureAndCarriesOn) {
  for (const size_t threads : {1, 3}) {
    Team team(threads);
    for (const size_t firstFailing : {0, 7, 19}) {
      CHECK(test::isRefused([&] {
        team.each(20, [&](size_t i) {
          if (i >= firstFailing) throw std::invalid_argument("a task failed");
        });
      }));
      std::atomic<size_t> runs = 0;
      team.each(20, [&](size_t) { runs++; });
      CHECK(runs == 20);
    }
  }
}

TEST(teamMayEndUnused) {
  for (int i = 0; i < 20; i++) CHECK(Team(3).size() == 3);
}

TEST(sharedRangesCoverEveryItemOnce) {
  Team team(3);
  const Compute compute(kScalarKernels, nullptr, &team);
  for (const size_t least : {1, 4, 64}) {
    for (const size_t count : {0, 1, 4, 5, 63, 65, 1000}) {
      std::vector<int> visits(count);
      compute.share(count, least, [&](size_t first, size_t end) {
        CHECK(end == count || end - first >= least);
        for (size_t i = first; i < end; i++) visits.at(i)++;
      });
      CHECK(visits == std::vector<int>(count, 1));
    }
  }
}

}  // namespace
}  // namespace featherparse
