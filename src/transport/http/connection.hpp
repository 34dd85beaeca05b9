#pragma once

#include "transport/http/message.hpp"
#include "transport/http/stream.hpp"

namespace waybill::http {

/// Answers the requests of one connection in turn, until it should be closed.
Task<Nothing> serve_connection(Stream& stream, const Handler& handler);

}  // namespace waybill::http
