#pragma once

#include <memory>
#include <string_view>

#include "transport/http/message.hpp"

namespace waybill::http {

/// Beast's parser for one request, without its headers.
class RequestParser {
 public:
  static constexpr std::size_t head_max_bytes = 16 * 1024;

  RequestParser();
  ~RequestParser();

  /// Takes from the front of `input` the head or a piece of the body, which then views `input`.
  /// Gives the count of bytes taken, which is zero if more are needed.
  Result<std::size_t> feed(std::string_view input, std::string_view& piece);

  [[nodiscard]] bool has_head() const;
  [[nodiscard]] bool is_done() const;
  [[nodiscard]] bool keeps_alive() const;
  [[nodiscard]] const Head& head() const;

 private:
  class Beast;
  std::unique_ptr<Beast> beast_;
};

}  // namespace waybill::http
