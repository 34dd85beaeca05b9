#include "pipeline/pipeline.hpp"

#include "pipeline/holds.hpp"
#include "pipeline/inbound.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/run.hpp"
#include "repository/journal.hpp"

namespace waybill::pipeline {
namespace {

/// More than the cores, so that a few partners' huge payloads leave threads for everyone else.
unsigned translator_threads() { return std::max(8U, 2 * std::thread::hardware_concurrency()); }

Stage::Work in_one_unit(store::Store& store, Result<> (*fill)(store::UnitOfWork&, const store::Lease&)) {
  return [&store, fill](const store::Lease& lease, const std::stop_token&) -> Result<> {
    store::UnitOfWork work{store};
    TRY(fill(work, lease));
    return store::commit_and_wait(std::move(work));
  };
}

}  // namespace

Result<std::unique_ptr<Pipeline>> Pipeline::start(const Context& context) {
  TRY(holds::retry_all(context.store));
  return std::make_unique<Pipeline>(context);
}

Pipeline::Pipeline(const Context& context)
    : context_{context},
      sealer_{context.store,
              {.list = repository::unsealed_list,
               .claim = {Run::lease, 10'000, 1, 2 << 20},
               .pause = Duration{50}},
              in_one_unit(context.store, repository::seal)},
      sweeper_{
          context.store, {uploads_list, {Run::lease, 1}}, in_one_unit(context.store, erase_orphaned_uploads)},
      translator_{context.store,
                  {inbound_list, {Run::lease, 256, 1}, translator_threads()},
                  [this](const store::Lease& lease, const std::stop_token& stop) {
                    return process_inbound(context_, lease, stop);
                  }} {}

}  // namespace waybill::pipeline
