#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/task.hpp"

namespace waybill::http {

/// One client's connection. A read or write that makes no progress within its timeout fails.
class Stream {
 public:
  virtual ~Stream() = default;

  /// Zero once the client has hung up, or on any failure.
  virtual Task<std::size_t> read(std::span<char> room, Duration timeout) = 0;
  virtual Task<bool> write(std::string_view bytes, Duration timeout) = 0;
  virtual void end_writing() = 0;

  [[nodiscard]] virtual bool connected() = 0;
  [[nodiscard]] virtual const std::string& remote_address() const = 0;

  /// Set while it waits for a request, when closing it loses nothing.
  bool idle = true;
  /// Set by a server that is stopping: the request in hand is the last.
  bool draining = false;
};

}  // namespace waybill::http
