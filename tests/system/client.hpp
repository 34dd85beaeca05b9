// Two clients of the running gateway: libcurl, and a bare socket for what libcurl would never send.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "document/value.hpp"

namespace waybill::testing {

/// A parsed answer. What is missing reads as empty.
class Json {
 public:
  explicit Json(std::string_view text);

  Json operator[](std::string_view name) const { return {arena_, value_[name]}; }
  Json operator[](std::size_t index) const { return items().at(index); }
  [[nodiscard]] std::vector<Json> items() const;
  /// A string's content, or else the JSON.
  [[nodiscard]] std::string text() const;
  /// The text of this member of each item.
  [[nodiscard]] std::vector<std::string> each(std::string_view name) const;

 private:
  Json(std::shared_ptr<document::Arena> arena, document::Value value)
      : arena_{std::move(arena)}, value_{value} {}

  std::shared_ptr<document::Arena> arena_;
  document::Value value_;
};

struct Answer {
  long status = 0;  // Zero if the connection failed.
  std::string content_type;
  std::string body;

  Json operator[](std::string_view name) const { return Json{body}[name]; }
};

/// One holder of a token, on one port.
struct Client {
  int port = 0;
  std::string token;

  [[nodiscard]] Answer request(const std::string& method, const std::string& target,
                               std::optional<std::string_view> body = {},
                               const std::vector<std::string>& headers = {}) const;
  [[nodiscard]] Answer get(const std::string& target) const { return request("GET", target); }
  [[nodiscard]] Answer post(const std::string& target, std::string_view body = "") const {
    return request("POST", target, body);
  }
};

class RawConnection {
 public:
  explicit RawConnection(int port);

  void send(std::string_view bytes) const;
  void end_sending() const;
  /// All that has come once `ending` has, or once the server has closed.
  [[nodiscard]] std::string read_through(std::string_view ending = {}) const;

 private:
  Descriptor socket_;
};

}  // namespace waybill::testing
