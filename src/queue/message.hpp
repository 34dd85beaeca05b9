#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace waybill::queue {

struct Message {
  std::string id;  // The same at every delivery.
  std::string correlation_id;
  std::string reply_to;
  std::string document;      // The repository's document that it carries, if any.
  std::string content_type;  // Set only where the gateway has made sure of it.
  std::string body;
};

inline constexpr std::string_view json_type = "application/json";

[[nodiscard]] std::string encode(const Message& message);
Result<Message> decode(std::string_view bytes);

}  // namespace waybill::queue
