// The second reading of a payload, which records each transaction and routes those that were accepted.
#pragma once

#include <vector>

#include "pipeline/run.hpp"
#include "repository/document.hpp"
#include "translator/verdict.hpp"

namespace waybill::pipeline {

/// How far a payload has got. It is stored only while a payload too large for one unit is under way.
struct Progress {
  std::vector<translator::OrdinalRange> rejections;
  std::uint64_t recorded = 0;  // Transactions up to this one have their records.
  bool stored = false;
};

/// For a payload whose verdict was committed before.
Result<Progress> load_progress(store::UnitOfWork& work, const repository::Document& payload);

/// Goes on from `progress`, committing whenever the unit is full; the last unit is left to the caller.
/// With `retry_held`, transactions recorded as held are run again. Gives whether any that it ran is held.
Result<bool> deliver(Run& run, const config::Partner& partner, const repository::Document& payload,
                     ByteSource& bytes, Progress progress, bool retry_held);

}  // namespace waybill::pipeline
