// What several routes read and write in the same way.
#pragma once

#include <string>
#include <string_view>

#include "repository/documents.hpp"
#include "transport/http/message.hpp"

namespace waybill::api {

/// `otherwise` if the query does not give it.
Result<std::int64_t> whole_parameter(const http::Request& request, std::string_view name,
                                     std::int64_t otherwise, std::int64_t lowest, std::int64_t highest);

/// From the parameters `limit` and `after`.
Result<repository::Page> page_asked(const http::Request& request, std::size_t usual_count);

/// A JSON object, whose members `write` adds.
template <class Write>
http::Response json_object(int status, Write write, std::size_t expected_bytes = 0) {
  std::string body;
  body.reserve(expected_bytes);
  json::Writer out{body};
  write(out.begin_object());
  out.end_object();
  return http::json_response(status, std::move(body));
}

/// `{"<name>": [...]}`, an object for each document; and, if the page is full, `next` to give as `after`.
template <class Write>
http::Response json_page(std::string_view name, const std::vector<repository::Document>& documents,
                         const repository::Page& page, Write write_members) {
  return json_object(200, [&](json::Writer& out) {
    out.key(name).begin_array();
    for (const repository::Document& document : documents) {
      write_members(out.begin_object(), document);
      out.end_object();
    }
    out.end_array();
    if (documents.size() == page.count_max) out.member("next", documents.back().id);
  });
}

/// The document's bytes, as a download that no browser will run.
Result<http::Response> download(store::Store& store, const repository::Document& document);

}  // namespace waybill::api
