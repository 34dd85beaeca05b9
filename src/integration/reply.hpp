#pragma once

#include <string>
#include <string_view>

#include "access/principal.hpp"
#include "store/store.hpp"

namespace waybill::integration {

struct Reply {
  const access::Principal& app;
  std::string_view queue;
  std::string_view request;  // The id of the message that it answers.
  std::string_view body;
};

/// Keeps the reply as a document under its request's transaction, and puts it on the reply queue.
/// Gives its id once it is synced. The same answer to the same request is kept once, under its first id.
Task<Result<std::string>> send_reply(store::Store& store, const Clock& clock, Reply reply);

}  // namespace waybill::integration
