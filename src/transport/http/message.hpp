#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_source.hpp"
#include "base/result.hpp"
#include "base/task.hpp"

namespace waybill::http {

struct Field {
  std::string name;
  std::string value;
};

/// A request's target, with percent escapes undone.
struct Target {
  std::vector<std::string> path;
  std::vector<Field> query;
};

Result<Target> parse_target(std::string_view text);

struct Head {
  std::string method;
  Target target;
  std::vector<Field> headers;  // Names are in lower case.
  std::optional<std::uint64_t> content_length;
};

/// A request whose head has arrived. Its body is read only if the handler asks for it.
class Request {
 public:
  virtual ~Request() = default;

  [[nodiscard]] virtual const Head& head() const = 0;
  [[nodiscard]] virtual const std::string& remote_address() const = 0;
  /// False once the client has hung up.
  [[nodiscard]] virtual bool connected() = 0;
  /// The next piece of the body, valid until the next call. Empty only at its proper end.
  virtual Task<Result<std::string_view>> next_piece() = 0;

  /// `name` is in lower case. Empty if there is none.
  [[nodiscard]] std::string_view header(std::string_view name) const;
  [[nodiscard]] std::optional<std::string_view> parameter(std::string_view name) const;
  /// ErrorKind::too_large past the limit, at once if the length was announced.
  Task<Result<std::string>> whole_body(std::size_t size_max_bytes);
};

struct Response {
  int status = 200;
  std::string_view content_type;
  std::string body;
  std::vector<Field> headers;  // Never someone else's text.
  /// Takes the place of `body`. If it fails, the connection is cut, so the client cannot take it for whole.
  std::unique_ptr<ByteSource> stream;
  std::uint64_t stream_size_bytes = 0;
};

[[nodiscard]] Response json_response(int status, std::string body);

/// An RFC 9457 problem document. `extra` is JSON members to add, such as `"stale":[]`.
[[nodiscard]] Response problem(int status, std::string_view detail, std::string_view extra = {});
[[nodiscard]] Response problem(const Error& error);

[[nodiscard]] std::string_view reason_phrase(int status);

using Handler = std::function<Task<Response>(Request&)>;

}  // namespace waybill::http
