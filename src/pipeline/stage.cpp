#include "pipeline/stage.hpp"

#include "base/log.hpp"

namespace waybill::pipeline {

Stage::Stage(store::Store& store, const StageOptions& options, Work work)
    : store_{store},
      options_{options},
      work_{std::move(work)},
      watching_{store.watch(options.list, [this] { ring(); })} {
  for (unsigned count = 0; count < options.threads; ++count) {
    threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }
}

Stage::~Stage() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void Stage::serve(const std::stop_token& stop) {
  while (wait_for_work(stop)) {
    // A store that has failed has said so itself.
    if (const auto worked = claim_and_work(stop); !worked && store_.health()) {
      log::error("work on the {} list failed, and will be tried again: {}", options_.list,
                 worked.error().message);
    }
  }
}

bool Stage::wait_for_work(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  bell_.wait(lock, stop, [&] { return rung_; });
  if (options_.pause > Duration{0}) bell_.wait_for(lock, stop, options_.pause, [] { return false; });
  rung_ = false;
  return !stop.stop_requested();
}

Result<> Stage::claim_and_work(const std::stop_token& stop) {
  for (const store::Lease& lease : TRY(store_.claim(options_.list, options_.claim))) {
    ring();  // More may be ready, for another thread or for this one afterwards.
    Result<> worked = work_(lease, stop);
    if (worked) continue;
    if (worked.error().kind != ErrorKind::conflict) return worked;
    TRY(store_.release(options_.list, lease.token));
  }
  return {};
}

void Stage::ring() {
  {
    const std::scoped_lock lock{mutex_};
    rung_ = true;
  }
  bell_.notify_one();
}

}  // namespace waybill::pipeline
