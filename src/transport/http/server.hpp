#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "transport/http/message.hpp"

namespace waybill::http {

struct Endpoint {
  std::string address = "127.0.0.1";
  std::uint16_t port = 0;  // Zero takes any free one.
};

[[nodiscard]] bool is_address(const std::string& text);
[[nodiscard]] bool is_loopback(const std::string& address);

struct ServerOptions {
  unsigned threads = 1;
  /// For each port. Past it, a new connection takes the place of the longest idle, or else is closed.
  std::size_t connections_max = 1000;
  /// How long requests in hand may go on once the server is told to stop.
  Duration drain_timeout{5000};
};

/// HTTP/1.1 on any number of ports. Handlers run in the server's threads, each of which is an Executor.
class Server {
 public:
  explicit Server(const ServerOptions& options);
  /// Stops listening, lets requests in hand finish, and waits for every handler to return.
  ~Server();

  /// Starts serving, and gives the port.
  Result<std::uint16_t> listen(const Endpoint& endpoint, Handler handler);

 private:
  class Loops;
  std::unique_ptr<Loops> loops_;
};

}  // namespace waybill::http
