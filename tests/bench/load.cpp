// Posts COUNT distinct interchanges over 32 loopback connections, and prints a line of JSON.
// With an API port it is also the application: the clock stops once every order is received and acknowledged,
// and the run fails unless each came exactly once.
//   usage: ORDER_FILE FIRST COUNT PARTNER_PORT PARTNER_TOKEN [API_PORT APP_TOKEN]
// ORDER_FILE has the control number 100000000 and the order number PO100000000, which each post changes.
#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <future>
#include <vector>

#include "base/byte_source.hpp"
#include "base/descriptor.hpp"
#include "base/text.hpp"

namespace {

using Clock = std::chrono::steady_clock;
constexpr std::string_view model_number = "100000000";
constexpr std::size_t connections = 32;

void require(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error{std::string{what}};
}

std::size_t number_at(std::string_view text) {
  return waybill::parse_number<std::size_t>(text.substr(0, text.find_first_not_of("0123456789"))).value();
}

class Connection {
 public:
  Connection(const std::string& port, std::string token) : token_{std::move(token)} {
    const sockaddr_in address{
        AF_INET, htons(static_cast<std::uint16_t>(number_at(port))), {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    ::setsockopt(number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    require(::connect(number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0,
            "cannot connect");
  }

  [[nodiscard]] int number() const { return socket_.number(); }

  void post(std::string_view target, std::string_view body) {
    sent = Clock::now();
    require(
        socket_.write(fmt::format(
            "POST {} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{}",
            target, token_, body.size(), body)),
        "cannot send");
  }

  /// The whole answer, which must be a success.
  std::string_view answer() {
    constexpr std::string_view length = "Content-Length: ";
    received_.clear();
    for (std::size_t size = SIZE_MAX; received_.size() < size;) {
      const ssize_t count = ::read(number(), piece_.data(), piece_.size());
      require(count > 0, "the server hung up");
      received_.append(piece_.data(), static_cast<std::size_t>(count));
      if (const std::size_t end = received_.find("\r\n\r\n"); end != std::string::npos) {
        size =
            end + 4 + number_at(std::string_view{received_}.substr(received_.find(length) + length.size()));
      }
    }
    require(received_.starts_with("HTTP/1.1 20"), received_);
    return received_;
  }

  Clock::time_point sent;

 private:
  waybill::Descriptor socket_{::socket(AF_INET, SOCK_STREAM, 0)};
  std::string token_;
  std::string received_;
  std::vector<char> piece_ = std::vector<char>(256 * 1024);
};

struct Load {
  std::string order;
  std::size_t first;
  std::size_t count;
};

/// Gives the time that each post took, in milliseconds.
std::vector<double> post_all(Load load, const std::string& port, const std::string& token) {
  std::vector<std::size_t> places;
  for (std::size_t at = 0; (at = load.order.find(model_number, at)) != std::string::npos; ++at)
    places.push_back(at);
  std::size_t posted = 0;
  const auto post_next = [&](Connection& connection) {
    if (posted == load.count) return;
    const std::string number = std::to_string(load.first + posted++);
    for (const std::size_t at : places) load.order.replace(at, model_number.size(), number);
    connection.post("/documents", load.order);
  };

  std::vector<Connection> senders;
  std::array<pollfd, connections> answers{};
  for (pollfd& answer : answers) {
    answer = {senders.emplace_back(port, token).number(), POLLIN, 0};
    post_next(senders.back());
  }
  std::vector<double> latencies;
  while (latencies.size() < load.count) {
    require(::poll(answers.data(), answers.size(), 60'000) > 0, "no answer for a minute");
    for (std::size_t at = 0; at < connections; ++at) {
      if (answers.at(at).revents == 0) continue;
      senders[at].answer();
      latencies.push_back(std::chrono::duration<double, std::milli>(Clock::now() - senders[at].sent).count());
      post_next(senders[at]);
    }
  }
  return latencies;
}

template <class Visit>
void for_each_value(std::string_view json, std::string_view start, Visit visit) {
  while (const void* found = ::memmem(json.data(), json.size(), start.data(), start.size())) {
    json.remove_prefix(static_cast<const char*>(found) - json.data() + start.size());
    visit(json.substr(0, json.find('"')));
  }
}

void take_all(const Load& load, const std::string& port, const std::string& token) {
  Connection application{port, token};
  std::vector<bool> seen(load.count);
  for (std::size_t taken = 0; taken < load.count;) {
    application.post("/api/v1/queues/orders/receive?max=1000&wait=30", "");
    const std::string_view messages = application.answer();
    for_each_value(messages, R"("subject":"PO)", [&](std::string_view number) {
      require(!seen.at(number_at(number) - load.first), "an order came twice");
      seen.at(number_at(number) - load.first) = true;
      ++taken;
    });
    std::string receipts;
    for_each_value(messages, R"("receipt":")", [&](std::string_view receipt) {
      receipts += fmt::format(R"({}"{}")", receipts.empty() ? "" : ",", receipt);
    });
    require(!receipts.empty(), "an order never came");
    application.post("/api/v1/queues/orders/ack", R"({"receipts":[)" + receipts + "]}");
    application.answer();
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  const Load load{*waybill::read_file(arguments.at(0)), number_at(arguments.at(1)),
                  number_at(arguments.at(2))};
  const auto start = Clock::now();
  auto application = std::async(std::launch::async, [&] {
    if (arguments.size() > 5) take_all(load, arguments.at(5), arguments.at(6));
  });
  std::vector<double> latencies = post_all(load, arguments.at(3), arguments.at(4));
  application.get();
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  std::ranges::sort(latencies);
  fmt::print("{{\"per_second\": {:.0f}, \"p99_ms\": {:.1f}}}\n", static_cast<double>(load.count) / seconds,
             latencies.at(latencies.size() * 99 / 100));
} catch (const std::exception& error) {
  std::fprintf(stderr, "load: %s\n", error.what());
  return 1;
}
