// The stage that takes payloads from the inbound list to verdicts, acknowledgements and applications' queues.
#pragma once

#include <stop_token>

#include "pipeline/context.hpp"

namespace waybill::pipeline {

/// Works through one partner's payloads in order, many to a unit. One that cannot be read for a reason of
/// ours is set aside as held, and the rest go on.
Result<> process_inbound(const Context& context, const store::Lease& lease, const std::stop_token& stop);

}  // namespace waybill::pipeline
