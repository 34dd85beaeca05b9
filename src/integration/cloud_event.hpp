#pragma once

#include <string_view>

#include "document/value.hpp"
#include "queue/message.hpp"
#include "repository/document.hpp"

namespace waybill::integration {

/// The request that carries a transaction to its application: a CloudEvents 1.0 event in JSON, whose type
/// is `message_type` and whose data is the map's result. It has the transaction's id.
[[nodiscard]] queue::Message make_request(const repository::Document& transaction,
                                          std::string_view message_type, document::Value data);

}  // namespace waybill::integration
