#include "api/answers.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace waybill::api {

Result<std::int64_t> whole_parameter(const http::Request& request, std::string_view name,
                                     std::int64_t otherwise, std::int64_t lowest, std::int64_t highest) {
  const auto text = request.parameter(name);
  if (!text) return otherwise;
  const auto number = parse_number<std::int64_t>(*text);
  if (number && *number >= lowest && *number <= highest) return *number;
  return Error{ErrorKind::invalid, fmt::format("{} must be a whole number from {} to {}, not \"{}\"", name,
                                               lowest, highest, *text)};
}

Result<repository::Page> page_asked(const http::Request& request, std::size_t usual_count) {
  const std::int64_t count =
      TRY(whole_parameter(request, "limit", static_cast<std::int64_t>(usual_count), 1, 1000));
  return repository::Page{std::string{request.parameter("after").value_or("")},
                          static_cast<std::size_t>(count)};
}

Result<http::Response> download(store::Store& store, const repository::Document& document) {
  repository::Original original = TRY(repository::open_original(store, document));
  // While the status can still say so, find out whether the bytes can be read at all.
  TRY(original.bytes->next());
  original.bytes->rewind();
  return http::Response{.content_type = "application/octet-stream",
                        .stream = std::move(original.bytes),
                        .stream_size_bytes = original.content.size_bytes};
}

}  // namespace waybill::api
