#pragma once

#include "pipeline/run.hpp"
#include "repository/document.hpp"
#include "translator/translation.hpp"

namespace waybill::pipeline {

/// Maps an accepted transaction and puts it on its application's queue; or else holds it, with the reason.
/// `record` is new or held. It is updated to match, for the caller to store.
Result<> route(Run& run, const config::Partner& partner, const translator::Transaction& transaction,
               repository::Document& record);

}  // namespace waybill::pipeline
