#include "transport/http/request_parser.hpp"

#include <fmt/core.h>

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>

namespace waybill::http {

namespace beast = boost::beast;
using beast::error_code;
using beast::string_view;

class RequestParser::Beast final : public beast::http::basic_parser<true> {
 public:
  Beast() {
    header_limit(head_max_bytes);
    body_limit(UINT64_MAX);  // Each route has its own.
  }

  Head head;
  std::string target;
  std::string_view piece;

 private:
  void on_request_impl(beast::http::verb, string_view method, string_view path, int, error_code&) override {
    head.method = method;
    target = path;
  }
  void on_field_impl(beast::http::field, string_view name, string_view value, error_code&) override {
    if (is_header_done()) return;  // A trailer has no say.
    Field& field = head.headers.emplace_back(Field{name, value});
    for (char& letter : field.name) letter = beast::detail::ascii_tolower(letter);
  }
  std::size_t on_body_impl(string_view body, error_code&) override {
    piece = body;
    return body.size();
  }
  std::size_t on_chunk_body_impl(std::uint64_t, string_view body, error_code& error) override {
    return on_body_impl(body, error);
  }

  void on_response_impl(int, string_view, int, error_code&) override {}
  void on_header_impl(error_code&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
  void on_chunk_header_impl(std::uint64_t, string_view, error_code&) override {}
  void on_finish_impl(error_code&) override {}
};

RequestParser::RequestParser() : beast_{std::make_unique<Beast>()} {}
RequestParser::~RequestParser() = default;

Result<std::size_t> RequestParser::feed(std::string_view input, std::string_view& piece) {
  if (input.empty()) return 0;
  const bool had_head = has_head();
  error_code error;
  const std::size_t taken = beast_->put(boost::asio::buffer(input.data(), input.size()), error);
  piece = std::exchange(beast_->piece, {});
  if (error == beast::http::error::header_limit) {
    return Error{ErrorKind::too_large, fmt::format("the request's head is over {} bytes", head_max_bytes)};
  }
  if (error && error != beast::http::error::need_more) {
    return Error{ErrorKind::invalid, "this is not an HTTP/1.1 request: " + error.message()};
  }
  if (!had_head && has_head()) {
    beast_->head.target = TRY(parse_target(beast_->target));
    if (const auto length = beast_->content_length()) beast_->head.content_length = *length;
  }
  return taken;
}

bool RequestParser::has_head() const { return beast_->is_header_done(); }
bool RequestParser::is_done() const { return beast_->is_done(); }
bool RequestParser::keeps_alive() const { return beast_->keep_alive(); }
const Head& RequestParser::head() const { return beast_->head; }

std::string_view reason_phrase(int status) {
  return beast::http::obsolete_reason(beast::http::int_to_status(static_cast<unsigned>(status)));
}

}  // namespace waybill::http
