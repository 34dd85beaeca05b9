#include "transport/http/connection.hpp"

#include <fmt/chrono.h>

#include <cstring>

#include "base/log.hpp"
#include "base/text.hpp"
#include "transport/http/request_parser.hpp"

namespace waybill::http {
namespace {

using namespace std::chrono_literals;

constexpr Duration head_timeout = 60s;  // For the whole head, the wait for it included.
constexpr Duration progress_timeout = 60s;
constexpr Duration linger_timeout = 2s;
constexpr std::size_t buffer_bytes = 4 * RequestParser::head_max_bytes;

std::string_view http_date() {
  thread_local std::time_t formatted = 0;
  thread_local std::string date;
  if (const std::time_t now = std::time(nullptr); now != formatted) {
    formatted = now;
    date = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
  }
  return date;
}

std::string head_of(const Response& response, bool keep_alive) {
  std::string head =
      fmt::format("HTTP/1.1 {} {}\r\nDate: {}\r\nConnection: {}\r\n", response.status,
                  reason_phrase(response.status), http_date(), keep_alive ? "keep-alive" : "close");
  const auto out = std::back_inserter(head);
  if (response.status != 204) {
    fmt::format_to(out, "Content-Type: {}\r\nContent-Length: {}\r\n", response.content_type,
                   response.stream ? response.stream_size_bytes : response.body.size());
  }
  for (const Field& field : response.headers) fmt::format_to(out, "{}: {}\r\n", field.name, field.value);
  return head += "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\r\n";
}

class Connection final : public Request {
 public:
  explicit Connection(Stream& stream) : stream_{stream} {}

  /// Whether another request may follow.
  Task<bool> serve_request(const Handler& handler) {
    parser_.emplace();
    continued_ = false;
    const Result<bool> arrived = co_await read_head();
    if (arrived && !*arrived) co_return false;

    Response response;
    if (arrived) {
      response = co_await handler(*this);
    } else {
      response = problem(arrived.error().kind == ErrorKind::too_large ? 431 : 400, arrived.error().message);
    }
    const bool read_whole = arrived && parser_->is_done();
    const bool keep_alive = read_whole && parser_->keeps_alive() && !stream_.draining;
    if (!co_await send(response, keep_alive)) co_return false;
    if (!read_whole) co_await linger();
    co_return keep_alive && !stream_.draining;
  }

  [[nodiscard]] const Head& head() const override { return parser_->head(); }
  [[nodiscard]] const std::string& remote_address() const override { return stream_.remote_address(); }
  [[nodiscard]] bool connected() override { return stream_.connected(); }

  Task<Result<std::string_view>> next_piece() override {
    std::string_view piece;
    while (piece.empty() && !parser_->is_done()) {
      if (CO_TRY(feed(piece))) continue;
      if (unread_.size() == buffer_bytes) co_return Error{ErrorKind::invalid, "a chunk's header is too long"};
      if (!std::exchange(continued_, true) && expects_continue()) {
        co_await stream_.write("HTTP/1.1 100 Continue\r\n\r\n", progress_timeout);
      }
      if (!co_await fill(progress_timeout)) {
        co_return Error{ErrorKind::invalid, "the connection ended or stalled before the end of the body"};
      }
    }
    co_return piece;
  }

 private:
  /// False if the connection ends first.
  Task<Result<bool>> read_head() {
    stream_.idle = true;
    const Duration limit = system_clock().elapsed() + head_timeout;
    for (std::string_view none; !parser_->has_head();) {
      if (CO_TRY(feed(none))) continue;
      if (!co_await fill(limit - system_clock().elapsed())) co_return false;
    }
    stream_.idle = false;
    co_return true;
  }

  /// Whether the parser took anything.
  Result<bool> feed(std::string_view& piece) {
    const std::size_t taken = TRY(parser_->feed(unread_, piece));
    unread_.remove_prefix(taken);
    return taken > 0;
  }

  Task<bool> fill(Duration timeout) {
    const std::size_t kept = unread_.size();
    std::memmove(buffer_.get(), unread_.data(), kept);
    const std::size_t count = co_await stream_.read({buffer_.get() + kept, buffer_bytes - kept}, timeout);
    unread_ = {buffer_.get(), kept + count};
    co_return count > 0;
  }

  [[nodiscard]] bool expects_continue() const { return to_upper(header("expect")) == "100-CONTINUE"; }

  Task<bool> send(const Response& response, bool keep_alive) {
    const bool head_only = head().method == "HEAD";
    std::string bytes = head_of(response, keep_alive);
    std::string_view body = head_only ? std::string_view{} : response.body;
    if (body.size() < buffer_bytes) bytes += std::exchange(body, {});
    if (!co_await stream_.write(bytes, progress_timeout)) co_return false;
    if (!co_await stream_.write(body, progress_timeout)) co_return false;
    while (response.stream && !head_only) {
      const auto piece = response.stream->next();
      if (!piece) log::error("a download was cut short: {}", piece.error().message);
      if (!piece || piece->empty()) co_return static_cast<bool>(piece);
      if (!co_await stream_.write(*piece, progress_timeout)) co_return false;
    }
    co_return true;
  }

  /// Closing with bytes unread would reset the connection, and the client might never see its answer.
  Task<Nothing> linger() {
    stream_.end_writing();
    const Duration limit = system_clock().elapsed() + linger_timeout;
    while (system_clock().elapsed() < limit) {
      unread_.remove_prefix(unread_.size());
      if (!co_await fill(linger_timeout)) break;
    }
    co_return {};
  }

  Stream& stream_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(buffer_bytes);
  std::string_view unread_{buffer_.get(), 0};
  std::optional<RequestParser> parser_;
  bool continued_ = false;
};

}  // namespace

Task<Nothing> serve_connection(Stream& stream, const Handler& handler) {
  Connection connection{stream};
  while (co_await connection.serve_request(handler)) {
  }
  co_return {};
}

}  // namespace waybill::http
