#include "integration/cloud_event.hpp"

#include "config/settings.hpp"

namespace waybill::integration {

queue::Message make_request(const repository::Document& transaction, std::string_view message_type,
                            document::Value data) {
  queue::Message request{.id = transaction.id,
                         .reply_to = config::queue_for(config::reply_queue, transaction.test),
                         .document = transaction.id,
                         .content_type = std::string{queue::json_type}};
  // One event is much like the last, so this spares most of the growing.
  thread_local std::size_t last_size_bytes = 0;
  request.body.reserve(last_size_bytes + last_size_bytes / 2);
  json::Writer out{request.body};
  out.begin_object().member("specversion", "1.0").member("id", transaction.id);
  out.member("source", "/partners/" + transaction.partner).member("type", message_type);
  out.member_if_set("subject", transaction.key).member("time", transaction.at);
  out.member("partner", transaction.partner)
      .member("documenttype", transaction.type)
      .member("test", transaction.test);
  out.member_if_set("possibleduplicateof", transaction.possible_duplicate_of);
  out.member("datacontenttype", queue::json_type).member("data", data).end_object();
  last_size_bytes = std::min<std::size_t>(request.body.size(), 64 * 1024);
  return request;
}

}  // namespace waybill::integration
